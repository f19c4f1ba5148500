"""A wrong answer fails the run, whichever contender it is compared with."""

import unittest

from harness import contenders, has_threads, report, run

SIZE = ("--count", "40")
SCANS = "scan scan-large scan-small scan-variants scan-lengths"
PAIRS = "uniform uneven awkward"


class Mismatches(unittest.TestCase):
    def assert_caught(self, fault, scenes, *flags, against=""):
        for scene in scenes.split():
            with self.subTest(fault=fault, scene=scene):
                # Grains touch only once the first have landed.
                count = "6000" if scene == "particles" else "600"
                size = SIZE if scene.startswith("scan") else ("--count", count)
                result = run("--scene", scene, "--frames", "1", *size, *flags, fault=fault)
                self.assertEqual(result.returncode, 3, result.stderr)
                self.assertRegex(result.stderr, f"mismatch in .* and {against}")
                self.assertEqual(result.stdout, "")

    def test_without_a_fault_every_scene_passes(self):
        names = {scene["name"] for scene in report("--scene", "all", *SIZE)["scenes"]}
        self.assertLess(set(f"{SCANS} {PAIRS}".split()), names)

    def test_a_backend_that_differs_from_another(self):
        if len(contenders(report("--scene", "physics", *SIZE)["scenes"][0])) < 2:
            self.skipTest("one backend")
        for fault, scenes in {
            "lost row": SCANS + " areas",
            "wrong row": SCANS,
            "kept row": "bullet-hell particles",
            "wrong pair": PAIRS + " hard-pairs",
            "wrong order": PAIRS,
            "wrong time": "rays",
            "wrong target": "nearest builds",
            "wrong move": "physics movers",
            "wrong depth of instances": "manifolds big-polygons",
            "wrong depth": "manifolds separations particles",
        }.items():
            self.assert_caught(fault, scenes, "--no-baselines", against="scalar")

    def test_volley_against_the_loop_and_the_grid(self):
        alone = ("--backend", "scalar")
        for fault in ("lost row", "wrong row"):
            scans = "scan scan-variants"
            self.assert_caught(fault, scans, *alone, against="per-pair")
        self.assert_caught("wrong depth", "separations", *alone, against="per-pair")
        self.assert_caught("wrong pair", "uniform uneven", *alone, against="grid")

    def test_the_index_against_a_scan(self):
        alone = ("--backend", "scalar")
        self.assert_caught("wrong row", "hard-rays", *alone, against="scalar scan")
        self.assert_caught("wrong time", "hard-rays", *alone, against="scalar scan")
        self.assert_caught("wrong pair", "hard-pairs", *alone, against="scalar no index")
        self.assert_caught("wrong target", "hard-nearest", *alone, against="scalar scan")

    def test_bullets_and_crowds_against_a_games_own_loops(self):
        alone = ("--backend", "scalar")
        self.assert_caught("wrong target", "homing", *alone, against="plain loop")
        self.assert_caught("lost row", "graze", *alone, against="plain loop")
        self.assert_caught("wrong pair", "fluid-pairs fluid-lists", *alone, against="grid")

    def assert_peer_catches(self, peer, faults):
        if peer not in report(*SIZE)["peers"]:
            self.skipTest(f"built without {peer}")
        for fault, scenes in faults.items():
            self.assert_caught(fault, scenes, "--backend", "scalar", against=peer)

    def test_volley_against_box2d(self):
        self.assert_peer_catches("Box2D", {"wrong depth": "manifolds", "wrong normal": "manifolds"})

    def test_volley_against_embree(self):
        self.assert_peer_catches("Embree", {"wrong time": "rays builds", "wrong target": "rays"})

    def test_volley_against_a_kd_tree(self):
        peer = "pico_tree" if "pico_tree" in report(*SIZE)["peers"] else "nanoflann"
        self.assert_peer_catches(peer, {"wrong target": "nearest builds", "wrong depth": "nearest"})

    def test_volley_against_the_hilbert_tree(self):
        if "Hilbert tree" not in contenders(report("--scene", "areas", *SIZE)["scenes"][0]):
            self.skipTest("built without AVX2")
        for fault in ("lost row", "wrong row"):
            self.assert_caught(fault, "areas", "--backend", "scalar", against="Hilbert tree")

    def test_several_threads_against_one(self):
        if not has_threads():
            self.skipTest("built without OpenMP")
        self.assert_caught("wrong part", "threads", "--backend", "scalar", against="scalar x2")


if __name__ == "__main__":
    unittest.main()
