"""Each scene file that a release opened still gives the pairs that it gave then.

NAME.pairs is that release's output for --scene NAME.csv --pairs, with the flags in NAME.flags.
A file that now needs more flags for those pairs has them in NAME.upgrade. Without them it gives the
pairs in NAME.corrected, if that release misread it, or else a refusal that names the flags.
"""

import shlex
import unittest
from pathlib import Path

from harness import run

SCENES = Path(__file__).resolve().parents[1] / "compatibility" / "scenes"


def text_of(path):
    return path.read_text().strip() if path.exists() else ""


class ReleasedScenes(unittest.TestCase):
    def test_every_file_gives_its_pairs(self):
        scenes = sorted(SCENES.glob("*.csv"))
        self.assertTrue(scenes)
        for scene in scenes:
            with self.subTest(scene.name):
                flags = shlex.split(text_of(scene.with_suffix(".flags")))
                arguments = ["--scene", scene, "--pairs", "--frames", "1", *flags]
                upgrade = text_of(scene.with_suffix(".upgrade"))
                corrected = scene.with_suffix(".corrected")
                if corrected.exists():
                    self.assertEqual(run(*arguments).stdout, corrected.read_text())
                elif upgrade:
                    refusal = run(*arguments)
                    self.assertEqual((refusal.returncode, refusal.stdout), (1, ""))
                    self.assertIn(upgrade, refusal.stderr)
                result = run(*arguments, *shlex.split(upgrade))
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual(result.stdout, scene.with_suffix(".pairs").read_text())


if __name__ == "__main__":
    unittest.main()
