"""A wrong answer fails the run, whichever contender it is compared with."""

import unittest

from harness import contenders, has_threads, report, run

SIZE = ("--count", "40")
SCANS = (
    "scan scan-large scan-small scan-dense scan-filter scan-shared scan-structs scan-moving"
    " scan-interleaved scan-lengths scan-shapes"
)
PAIRS = "uniform mixed clustered resting awkward"


class Mismatches(unittest.TestCase):
    def assert_caught(self, fault, scenes, *flags, against=""):
        for scene in scenes.split():
            with self.subTest(fault=fault, scene=scene):
                size = SIZE if scene.startswith("scan") else ("--count", "600")
                result = run("--scene", scene, "--frames", "1", *size, *flags, fault=fault)
                self.assertEqual(result.returncode, 3, result.stderr)
                self.assertRegex(result.stderr, f"mismatch in .* and {against}")
                self.assertEqual(result.stdout, "")

    def test_without_a_fault_every_scene_passes(self):
        names = {scene["name"] for scene in report("--scene", "all", *SIZE)["scenes"]}
        self.assertLess(set(f"{SCANS} {PAIRS}".split()), names)

    def test_a_backend_that_differs_from_another(self):
        if len(contenders(report("--scene", "horde", *SIZE)["scenes"][0])) < 2:
            self.skipTest("one backend")
        for fault, scenes in {
            "lost row": SCANS + " bullet-hell areas",
            "wrong row": SCANS + " bullet-hell",
            "wrong pair": PAIRS + " horde particles physics lopsided few-rows bars row-order",
            "wrong order": PAIRS,
            "wrong time": "rays long-rays impacts horde physics one-batch",
            "wrong target": "nearest",
            "wrong verdict": "single-tests",
            "wrong depth of instances": "instances big-polygons",
            "wrong depth": "manifolds separations polygons horde particles physics one-batch",
        }.items():
            self.assert_caught(fault, scenes, "--no-baselines", against="scalar")

    def test_volley_against_the_loop_and_the_grid(self):
        alone = ("--backend", "scalar")
        for fault in ("lost row", "wrong row"):
            scans = "scan scan-dense scan-structs scan-shapes"
            self.assert_caught(fault, scans, *alone, against="per-pair")
        self.assert_caught("wrong depth", "separations", *alone, against="per-pair")
        self.assert_caught("wrong pair", "uniform mixed clustered resting", *alone, against="grid")
        self.assert_caught("wrong pair", "lopsided few-rows", *alone, against="plain loop")

    def test_the_index_against_a_scan(self):
        alone = ("--backend", "scalar")
        self.assert_caught("wrong row", "beams", *alone, against="scalar scan")
        self.assert_caught("wrong target", "hard-nearest", *alone, against="scalar scan")

    def test_bullets_and_crowds_against_a_games_own_loops(self):
        alone = ("--backend", "scalar")
        self.assert_caught("wrong target", "homing", *alone, against="plain loop")
        self.assert_caught("lost row", "graze", *alone, against="plain loop")
        self.assert_caught("kept row", "cull", *alone, against="plain loop")
        self.assert_caught("wrong pair", "fluid-pairs fluid-lists", *alone, against="grid")

    def test_one_batch_against_three(self):
        for fault in ("wrong pair", "wrong depth of instances", "wrong time", "wrong target"):
            self.assert_caught(fault, "one-batch", "--backend", "scalar", against="scalar by kind")

    def assert_peer_catches(self, peer, faults):
        if peer not in report(*SIZE)["peers"]:
            self.skipTest(f"built without {peer}")
        for fault, scenes in faults.items():
            self.assert_caught(fault, scenes, "--backend", "scalar", against=peer)

    def test_volley_against_box2d(self):
        faults = {
            "wrong time": "rays long-rays",
            "wrong target": "rays long-rays",
            "wrong depth": "manifolds polygons instances",
            "wrong normal": "manifolds polygons instances",
            "lost row": "areas",
            "wrong row": "areas",
        }
        self.assert_peer_catches("Box2D", faults)

    def test_volley_against_box2d_3(self):
        faults = {"wrong time": "impacts", "late time": "impacts", "wrong verdict": "single-tests"}
        self.assert_peer_catches("Box2D 3", faults)

    def test_volley_against_nanoflann(self):
        scenes = "nearest nearest-8"
        self.assert_peer_catches("nanoflann", {"wrong target": scenes, "wrong depth": scenes})

    def test_several_threads_against_one(self):
        if not has_threads():
            self.skipTest("built without OpenMP")
        self.assert_caught("wrong part", "threads", "--backend", "scalar", against="scalar x2")


if __name__ == "__main__":
    unittest.main()
