"""Each scene file that the first release opened still gives the pairs that it gave then.

NAME.pairs is that release's output for --scene NAME.csv --pairs, with the flags in NAME.flags.
"""

import unittest
from pathlib import Path

from harness import run

SCENES = Path(__file__).resolve().parents[1] / "compatibility" / "scenes"


class ReleasedScenes(unittest.TestCase):
    def test_every_file_gives_its_pairs(self):
        scenes = sorted(SCENES.glob("*.csv"))
        self.assertTrue(scenes)
        for scene in scenes:
            with self.subTest(scene.name):
                flags = scene.with_suffix(".flags")
                arguments = flags.read_text().split() if flags.exists() else []
                result = run("--scene", scene, "--pairs", "--frames", "1", *arguments)
                self.assertEqual(result.returncode, 0, result.stderr)
                self.assertEqual(result.stdout, scene.with_suffix(".pairs").read_text())


if __name__ == "__main__":
    unittest.main()
