"""The flags, the messages and the output of volley-bench. Nothing here depends on a time."""

import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

from harness import contenders, has_threads, output, report, run

CHART = Path(__file__).resolve().parents[2] / "scripts" / "chart"
SVG = "{http://www.w3.org/2000/svg}"


def hits(scene):
    return {work["name"]: work["hits"] for work in scene["workloads"]}


def median(scene, measure, workload, contender):
    (value,) = (
        figure["median"]
        for figure in scene["figures"]
        if (figure["measure"], figure["workload"], figure["contender"])
        == (measure, workload, contender)
    )
    return value


class Flags(unittest.TestCase):
    def test_bad_flags_are_named_and_nothing_runs(self):
        for arguments, message in [
            (["--fast"], "unknown flag '--fast'"),
            (["-xy"], "unknown flag '-xy'"),
            (["uniform"], "unexpected 'uniform'"),
            (["--count"], "--count needs a value"),
            *((["--count", bad], "--count takes") for bad in ["0", "-1", "1e3", "", "9" * 30]),
            (["--frames", "2.5"], "--frames takes"),
            (["--threads", "257"], "--threads takes"),
            *((["--radius", bad], "--radius takes") for bad in ["-1", "nan", "inf", "0,5", ""]),
            (["--decimal", "dot"], "point or comma"),
            (["--backend", "mmx"], "no backend 'mmx' on this CPU, which runs .*scalar"),
            (["--backend", "scalar,"], "no backend ''"),
            (["--backend", "scalar,scalar"], "scalar twice"),
            (["--scene", "unifrom"], "no scene or file 'unifrom'"),
            (["--threads", "2"], "--threads is for"),
            (["--ignore-column", "a"], "need --scene FILE"),
            (["--scene", "a.csv", *["--ignore-column=a"] * 65], "at most 64 times"),
            (["--relative-outlines"], "need --scene FILE"),
            (["--keep-origin"], "need --scene FILE"),
            (["--pairs"], "need --scene FILE"),
            (["--nearest"], "need --scene FILE"),
            (["--scene", "a.csv", "--nearest", "--pairs"], "--nearest finds no pairs"),
            (["--scene", "physics", "--radius", "1"], "need --scene FILE"),
            (["--scene", "a.csv", "--count", "5"], "--count is for built-in"),
            (["--scene", "a.csv", "--json", "--pairs"], "choose one"),
        ]:
            with self.subTest(arguments):
                result = run(*arguments)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertRegex(result.stderr, "^volley-bench: .*" + message)

    def test_flags_choose_what_runs(self):
        flags = ["--backend=scalar", "--count=19", "--frames=3", "--no-baselines"]
        (scene,) = report(*flags)["scenes"]
        self.assertEqual(contenders(scene), {"scalar"})
        self.assertEqual({work["rows"] for work in scene["workloads"]}, {19})
        for figure in scene["figures"]:
            self.assertEqual(figure["frames"], 3)
            self.assertTrue(figure["low"] <= figure["median"] <= figure["high"], figure)

    def test_threads_run_beside_one_thread(self):
        if not has_threads():
            self.skipTest("built without OpenMP")
        flags = ["--backend=scalar", "--count=5000", "--threads=3", "--no-baselines"]
        for name in ("uneven", "pile-threads"):
            (scene,) = report("--scene", name, "--frames=2", *flags)["scenes"]
            self.assertEqual(contenders(scene), {"scalar", "scalar x3"})

    def test_the_control_for_threads_counts_every_job(self):
        if not has_threads():
            self.skipTest("built without OpenMP")
        flags = ["--backend=scalar", "--count=5000", "--threads=3", "--frames=1"]
        (scene,) = report("--scene=threads", *flags)["scenes"]
        self.assertEqual(contenders(scene), {"scalar", "scalar x3", "3 at once"})
        figures = {(f["measure"], f["contender"]): f["median"] for f in scene["figures"]}
        jobs = 3 * figures["ns per row", "scalar"] / figures["ns per row", "3 at once"]
        self.assertAlmostEqual(figures["speed-up over one thread", "3 at once"] / jobs, 1, places=2)

    def test_the_default_table_shows_each_backend_against_the_loop(self):
        table = output("--frames", "1", "--count", "20")
        self.assertRegex(table, r"\nns per row .*scalar +per-pair loop")
        self.assertRegex(table, r"\nspeed-up over per-pair loop .*scalar\n  circle +[\d.]+x")

    def test_the_default_run_ends_with_its_results_in_sentences(self):
        table = output("--frames", "1", "--count", "20", "--backend", "scalar")
        time, over_loop, _ = re.findall(r"\n  geometric mean +([\d.]+)", table)[:3]
        first, second, third = table.splitlines()[-3:]
        said = re.fullmatch(r"Testing one shape against 20 rows takes volley (\S+) ns .*", first)
        self.assertEqual(said[1], time)
        said = re.fullmatch(r"  That is (\S+) times the speed of a loop that tests .*", second)
        self.assertEqual(said[1], over_loop)
        self.assertIn("vectorised", third)

    def test_every_peer_runs_and_is_named_with_its_version(self):
        flags = ("--scene=all", "--count=9", "--backend=scalar")
        document = report(*flags)
        table = output(*flags, "--frames=1")
        ran = set().union(*map(contenders, document["scenes"]))
        for name, title in document["peers"].items():
            self.assertIn(name, ran)
            self.assertRegex(title, r"^\w+ \d+\.\d+\.\d+$")
            self.assertIn(f"speed-up over {title} ", table)
        self.assertNotRegex(table, r"(Box2D|pico_tree|nanoflann|Embree)(?! \d+\.\d+\.\d+)")

    @unittest.skipUnless(os.path.exists("/dev/full"), "no full device")
    def test_output_that_cannot_be_written_fails(self):
        with open("/dev/full", "w", encoding="utf-8") as full:
            result = run("--scene", "physics", "--count", "9", stdout=full)
        self.assertEqual(result.returncode, 1)
        self.assertIn("cannot write", result.stderr)

    def test_a_long_run_shows_progress_on_a_terminal(self):
        screen, terminal = pty.openpty()
        command = [os.environ["VOLLEY_BENCH"], "--scene", "uniform", "--frames", "100000"]
        with subprocess.Popen([*command, "--count", "9000"], stderr=terminal) as process:
            os.close(terminal)
            try:
                shown = os.read(screen, 200).decode()
            finally:
                process.kill()
                os.close(screen)
        self.assertRegex(shown, r"^frame \d+ of 100000: 9,000 rows")


class Scenes(unittest.TestCase):
    def test_every_listed_scene_runs_at_tiny_sizes(self):
        listed = re.findall(r"^  ([a-z][\w-]*) ", output("--help"), re.MULTILINE)
        self.assertIn("physics", listed)
        for count in ("1", "2", "35"):
            document = report("--scene", "all", "--count", count)
            self.assertEqual([scene["name"] for scene in document["scenes"]], listed)
            self.assertRegex(document["version"], r"^\d+\.\d+\.\d+$")
            self.assertTrue(document["cpu"] and document["compiler"])
            for scene in document["scenes"]:
                self.assertIn("scalar", contenders(scene))
                self.assertGreater(min(figure["median"] for figure in scene["figures"]), 0)

    def test_a_group_runs_its_scenes(self):
        names = [scene["name"] for scene in report("--scene=contacts", "--count=9")["scenes"]]
        self.assertEqual(names, ["manifolds", "separations"])

    def test_scenes_hit_as_often_as_they_claim(self):
        rows = 8000
        best = "--backend=" + re.search(r"--backend .*default: (\w+)", output("--help"))[1]
        for name, share in {
            "scan": 0.005,
            "uniform": 1,
            "manifolds": 0.5,
            "separations": 0.5,
        }.items():
            (scene,) = report("--scene", name, f"--count={rows}", best)["scenes"]
            for work, found in hits(scene).items():
                self.assertAlmostEqual(found / rows / share, 1, delta=0.1, msg=(name, work))
        (scene,) = report("--scene=scan-variants", "--count=2000", best)["scenes"]
        self.assertAlmostEqual(hits(scene)["half the rows hit"], 1000, delta=100)

    def test_single_calls_race_the_unsorted_peer_and_many_at_once_the_sorted(self):
        document = report("--scene=queries", "--count=300", "--backend=scalar", "--frames=4")
        raced = [s for s in document["scenes"][:3] if len(contenders(s)) > 2]
        if not raced:
            self.skipTest("built without a peer for queries")
        for scene in raced:
            peer, sorting = sorted(contenders(scene) - {"scalar", "scalar many"})
            self.assertEqual(sorting, f"{peer} sorted")
            ratios = [f for f in scene["figures"] if f["measure"] != "ns per query"]
            self.assertEqual(
                {(f["measure"], f["contender"]) for f in ratios},
                {(f"speed-up over {peer}", "scalar"), (f"speed-up over {sorting}", "scalar many")},
            )
            for ratio in ratios:
                theirs, ours = (
                    median(scene, "ns per query", ratio["workload"], name)
                    for name in (ratio["measure"].removeprefix("speed-up over "), ratio["contender"])
                )
                self.assertAlmostEqual(ratio["median"] * ours / theirs, 1, places=6)

    def test_awkward_scenes_find_their_known_pairs(self):
        found = hits(report("--scene", "awkward", "--count", "300")["scenes"][0])
        self.assertEqual(found["a sorted run listed twice"], 150)
        self.assertEqual(found["identical boxes"], 300 * 299 / 2)

    def test_tracker_scenes_hold_bodies_that_touch(self):
        document = report("--scene=tracker", "--count=400", "--backend=scalar")
        scenes = {scene["name"]: scene for scene in document["scenes"]}
        found = hits(scenes["worlds"])
        self.assertGreater(found["pyramid"], 1000)
        self.assertGreater(found["churn"], 300)
        self.assertTrue(20 < found["rain"] < 200)
        self.assertIn("scalar no index", contenders(scenes["worlds"]))
        # Without baselines the runners follow their script, whether or not the build has Box2D 3.
        (level,) = report("--scene=level", "--count=400", "--no-baselines")["scenes"]
        self.assertGreater(hits(level)["400 rows"], 40)
        self.assertIn("scalar unlisted", contenders(scenes["level"]))
        found = hits(scenes["one-row"])
        self.assertGreater(found["added in a pile"], found["moved in a pile"])
        self.assertLess(found["removed in a pile"], found["moved in a pile"])
        for scene in document["scenes"]:
            self.assertIn("scalar stateless", contenders(scene))

    def test_cliff_scenes_hold_the_cases_that_they_name(self):
        document = report("--scene=cliffs", "--count=300", "--backend=scalar")
        scenes = {scene["name"]: scene for scene in document["scenes"]}
        found = hits(scenes["hard-pairs"])
        self.assertEqual((found["parallel diagonals"], found["stacked filtered rows"]), (0, 0))
        self.assertEqual(found["a common move of 100"], found["ordinary: no move"])
        self.assertGreater(min(found["a common move of 100"], found["grains on long ramps"]), 10)
        found = hits(scenes["hard-rays"])
        self.assertEqual((found["down a level corridor"], found["down a slanted corridor"]), (0, 0))
        self.assertGreater(found["the world at x = 1e7"], 500)
        self.assertEqual(set(hits(scenes["hard-nearest"]).values()), {32, 1000, 4000})
        lengths = {work["rows"] for work in scenes["scan-lengths"]["workloads"]}
        self.assertEqual(lengths, {*range(1, 71), 127, 128, 129, 255, 256, 257})
        twin = "its ordinary twin"
        for name, time, measure, work, base in [
            ("scan-lengths", "ns per scan", "one row fewer", "circle, 17 rows", "circle, 16 rows"),
            ("hard-pairs", "ns per row", twin, "parallel diagonals", "ordinary: level rods"),
            ("hard-nearest", "ns per query", twin, "a big round ellipse", "ordinary: a big circle"),
        ]:
            above, below = (median(scenes[name], time, each, "scalar") for each in (work, base))
            ratio = median(scenes[name], f"time, as a multiple of {measure}", work, "scalar")
            self.assertAlmostEqual(ratio * below / above, 1, places=3)
        rays, work = scenes["hard-rays"], "down a slanted corridor"
        index, scan = (median(rays, "ns per query", work, way) for way in ("scalar", "scalar scan"))
        ratio = median(rays, "time by index, as a multiple of a scan", work, "scalar")
        self.assertAlmostEqual(ratio * scan / index, 1, places=3)

    def test_ratios_and_means_follow_from_the_times_of_one_frame(self):
        (scan,) = report("--count", "30")["scenes"]
        product = 1
        for kind in ("circle", "AABB", "circle-OBB", "OBB-OBB"):
            product *= median(scan, "ns per row", kind, "scalar")
        times = {
            name: median(scan, "ns per row", "geometric mean", name) for name in contenders(scan)
        }
        self.assertAlmostEqual(times["scalar"] / product**0.25, 1, places=3)
        for measure, expected in {
            "speed-up over per-pair loop": times["per-pair loop"] / times["scalar"],
            "time over reading": times["scalar"] / times["reading"],
        }.items():
            ratio = median(scan, measure, "geometric mean", "scalar")
            self.assertAlmostEqual(ratio / expected, 1, places=3)

        (awkward,) = report("--scene", "awkward", "--count", "300")["scenes"]
        boxes, uniform = (
            median(awkward, "ns per row", work, "scalar") / (300 + hits(awkward)[work])
            for work in ("identical boxes", "uniform")
        )
        ratio = median(awkward, "time per row plus pair over uniform", "identical boxes", "scalar")
        self.assertAlmostEqual(ratio * uniform / boxes, 1, places=3)


class Files(unittest.TestCase):
    # Lines 3, 5 and 7 touch in a chain at radius 1; line 4 is far from them.
    SCENE = "Chain\nx,y\n0,0\n50,50\n2,0\n\n4,0\n"

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scene = self.folder / "scene.csv"
        self.scene.write_text(self.SCENE)

    def test_the_count_is_reported(self):
        table = output("--scene", self.scene, "--radius", "1")
        self.assertRegex(table, "2 overlapping pairs among 4 colliders, on .*scalar\n")
        self.assertIn("0 overlapping pairs", output("--scene", self.scene, "--radius", "0"))

    def test_pairs_are_sorted_lines_of_the_file_and_alone_on_standard_output(self):
        result = run("--scene", "-", "--radius", "2", "--pairs", input=self.SCENE)
        self.assertEqual(result.stdout, "line_a,line_b\n3,5\n3,7\n5,7\n")
        self.assertIn("3 overlapping pairs", result.stderr)

    def test_the_nearest_are_asked_at_and_beside_a_files_points(self):
        (scene,) = report("--scene", self.scene, "--radius=0", "--nearest")["scenes"]
        names = [f"k = {k}, {place} its points" for k in (1, 8) for place in ("at", "beside")]
        self.assertEqual(hits(scene), dict(zip(names, (10000, 10000, 40000, 40000))))
        self.assertEqual({work["rows"] for work in scene["workloads"]}, {4})
        result = run("--scene=-", "--nearest", input="x,y,half_width,half_height\n0,0,1,1\n")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("--nearest needs a file of points or circles", result.stderr)

    def pairs(self, text):
        result = run("--scene", "-", "--pairs", "--frames", "1", input=text)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout.split()[1:]

    def test_pairs_honour_rotation_motion_margin_and_filter(self):
        turned = "x,y,half_width,half_height,cos,sin\n0,0,5,1,0,1\n0,4,1,1,1,0\n4,0,1,1,1,0\n"
        self.assertEqual(self.pairs(turned), ["2,3"])
        moving = "x,y,radius,move_x,move_y\n0,0,1,20,20\n10,10,1,0,0\n10,0,1,0,0\n"
        self.assertEqual(self.pairs(moving), ["2,3"])
        self.assertEqual(self.pairs("x,y,radius,margin\n0,0,1,1\n3,0,1,0\n6,0,1,0\n"), ["2,3"])
        rows = "0,0,1,1,2,0\n0,0,1,2,1,0\n0,0,1,1,3,7\n0,0,1,1,3,7\n"
        self.assertEqual(
            self.pairs("x,y,radius,layer,mask,group\n" + rows), ["2,3", "3,4", "3,5"]
        )

    def test_pairs_follow_the_true_outline_of_every_kind(self):
        # Each shape is followed by a point inside it, and by one that is only inside its bounds.
        header = "kind;x;y;radius;half_width;half_height;end_x;end_y;end_radius;degrees;wkt\n"
        for shape, inside, outside in [
            ("ellipse;10;0;;4;1;;;;90", "10;3.5", "10.9;3.5"),
            ("taper;10;0;0;;;20;0;2", "19;1.5", "11;1.5"),
            ("polygon;10;0;0.5;;;;;;90;POLYGON((0 0,4 0,0 4))", "10.25;2", "7;3"),
        ]:
            with self.subTest(shape):
                text = f"{header}{shape}\ncircle;{inside};0\ncircle;{outside};0\n"
                self.assertEqual(self.pairs(text), ["2,3"])

    def test_mixed_kinds_keep_their_motion_margin_and_filter(self):
        text = (
            "kind,x,y,radius,half_width,half_height,move_x,margin,layer,mask\n"
            "circle,0,0,1,,,10,,,\nellipse,9,0,,1,1,,,,\nbox,9,3,,1,1,,1.25,,\nbox,9,0,,1,1,,,0,\n"
        )
        self.assertEqual(self.pairs(text), ["2,3", "2,4", "3,4"])

    def test_far_outlines_that_share_an_edge_touch_and_those_apart_do_not(self):
        edges = [("00.1", "10.3"), ("10.3", "20.1"), ("20.2", "30")]
        text = "geometry\n" + "".join(
            f'"POLYGON ((5e5 54000{low},500010 54000{low},500010 54000{high},5e5 54000{high}))"\n'
            for low, high in edges
        )
        self.assertEqual(self.pairs(text), ["2,3"])

    def test_every_report_of_solids_speaks_of_lines(self):
        # A disc in the frame's hole, a cross over both, and a speck in a corner of the frame.
        text = (
            "kind;x;y;radius;wkt\n"
            "polygon;;;;POLYGON ((0 0,10 0,10 10,0 10),(2 2,8 2,8 8,2 8))\n\n"
            "circle;5;5;2\n"
            "polygon;;;;MULTIPOLYGON (((-1 4,11 4,11 6,-1 6)),((4 -1,6 -1,6 11,4 11)))\n"
            "circle;1;0.5;0.25\n"
            "polygon;;;;POLYGON ((20 0,26 0,21 1,20 6))\n"
        )
        self.assertEqual(self.pairs(text), ["2,5", "2,6", "4,5"])
        self.scene.write_text(text)
        drawing = self.folder / "scene.svg"
        (scene,) = report("--scene", self.scene, "--svg", drawing)["scenes"]
        self.assertRegex(scene["finding"], "Solids: 3, .*\n3 overlapping pairs among 5 colliders")
        self.assertEqual(hits(scene)["file"], 3)
        frame = median(scene, "ms per frame", "file", "scalar")
        row = median(scene, "ns per row", "file", "scalar")
        self.assertAlmostEqual(frame * 1e6 / row, 5, places=2)
        titles = {
            group.get("id"): [title.text for title in group.iter(SVG + "title")]
            for group in ElementTree.parse(drawing).iter(SVG + "g")
        }
        self.assertEqual(
            titles, {"clear": ["line 7"], "hit": ["line 2", "line 4", "line 5", "line 6"]}
        )

    def test_the_kind_and_the_ignored_columns_are_always_named(self):
        self.scene.write_text("x,y,half_width,half_height,theta,layer\n0,0,1,1,2,Ground\n")
        for flags, stream in [([], "stdout"), (["--pairs"], "stderr")]:
            with self.subTest(flags):
                result = run("--scene", self.scene, *flags)
                self.assertEqual(result.returncode, 0)
                self.assertRegex(
                    getattr(result, stream), 'Read as upright boxes, .*ignored: "theta", "layer"'
                )
                self.assertRegex(result.stderr, r'warning: .*ignored: line 2, .*\(layer\): "Ground"')

    def test_json_says_how_the_file_was_read(self):
        for text, finding in [
            ("x,y,radius\n0,0,1\n", "^Read as circles, "),
            ("x,y,radius,theta\n0,0,1,2\n", '^Read as circles, .*ignored: "theta"'),
            ("x,y,radius\n0,5400000.2,1\n", r"measured from \(0, 5400000\)"),
        ]:
            self.scene.write_text(text)
            (scene,) = report("--scene", self.scene)["scenes"]
            self.assertRegex(scene["finding"], finding)

    def test_a_frame_takes_the_time_of_all_its_rows(self):
        (scene,) = report("--scene", self.scene, "--radius", "1")["scenes"]
        frame = median(scene, "ms per frame", "file", "scalar")
        row = median(scene, "ns per row", "file", "scalar")
        self.assertAlmostEqual(frame * 1e6 / row, 4, places=2)

    def test_a_long_file_is_compared_with_the_uniform_scene(self):
        self.scene.write_text("x,y,radius\n" + "".join(f"{x},0,0.5\n" for x in range(1500)))
        (scene,) = report("--scene", self.scene)["scenes"]
        self.assertEqual(hits(scene)["file"], 1499)
        ratio = median(scene, "time per row plus pair over uniform", "file", "scalar")
        self.assertGreater(ratio, 0)

    def test_any_name_gives_valid_json_and_svg(self):
        name = b'a"b\\c\n\t\x01<&>%s%n \xc3\xa9\xf0\x9f\x99\x82 \xff\xc3 \xed\xa0\x80\xc0\xaf.csv'
        path = self.scene.rename(self.folder / os.fsdecode(name))
        drawing = self.folder / "scene.svg"
        (scene,) = report("--scene", path, "--radius", "1", "--svg", drawing)["scenes"]
        self.assertEqual(scene["name"], f"{self.folder}/{name.decode(errors='replace')}")
        self.assertEqual(ElementTree.parse(drawing).getroot().tag, SVG + "svg")

    def test_trouble_with_a_file_is_named(self):
        (self.folder / "bad.csv").write_text("x,y,radius\n1,abc,1\n")
        (self.folder / "heap.csv").write_text("x,y,radius\n" + "0,0,1\n" * 10001)
        for arguments, message in [
            (["missing.csv"], "missing.csv: "),
            (["bad.csv"], "bad.csv: line 2, column 2"),
            (["scene.csv"], "--radius"),
            (["scene.csv", "--radius=1", "--ignore-column=z"], 'names "z", but the header has no'),
            (["scene.csv", "--radius=1", "--svg", "no/such.svg"], "no/such.svg: "),
            (["heap.csv"], "more than 50,000,000 pairs"),
        ]:
            with self.subTest(arguments):
                result = run("--scene", *arguments, cwd=self.folder)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(message, result.stderr)

    def test_the_drawing_cannot_replace_the_scene(self):
        (self.folder / "link.svg").symlink_to(self.scene)
        result = run("--scene", self.scene, "--radius", "1", "--svg", self.folder / "link.svg")
        self.assertEqual(result.returncode, 2)
        self.assertEqual(self.scene.read_text(), self.SCENE)

    def chart(self, text):
        command = [sys.executable, CHART, "-", self.folder / "chart.svg"]
        return subprocess.run(command, input=text, capture_output=True, text=True, check=False)

    def test_the_chart_shows_the_figures_and_keeps_text_as_text(self):
        document = report("--count", "30", "--backend", "scalar")
        document["cpu"] = "<script>&"
        for figure in document["scenes"][0]["figures"]:
            figure.update(low=4, median=4.25, high=5)
        self.assertEqual(self.chart(json.dumps(document)).returncode, 0)
        drawing = ElementTree.parse(self.folder / "chart.svg")
        texts = [text.text for text in drawing.iter(SVG + "text")]
        self.assertIn("4.25×", texts)
        self.assertTrue(any("<script>&" in text for text in texts))

    def test_the_chart_names_a_peer_with_its_version(self):
        document = report("--scene=manifolds", "--count=9", "--backend=scalar", "--no-baselines")
        document["peers"] = {"Box2D": "Box2D 2.4.9"}
        for figure in document["scenes"][0]["figures"]:
            figure["measure"] = "speed-up over Box2D"
        self.assertEqual(self.chart(json.dumps(document)).returncode, 0)
        self.assertIn(">against Box2D 2.4.9<", (self.folder / "chart.svg").read_text("utf-8"))

    def test_the_chart_draws_single_and_many_against_the_strongest_peer_losses_included(self):
        document = report("--scene=nearest", "--count=9", "--backend=scalar", "--no-baselines")
        document["peers"] = {"pico_tree": "pico_tree 1.2.3"}
        document["scenes"][0]["figures"] = [
            {"measure": f"speed-up over {peer}", "workload": "k = 1, uniform", "contender": name}
            | dict.fromkeys(("low", "median", "high"), ratio)
            for peer, name, ratio in [
                ("nanoflann", "scalar", 7),
                ("pico_tree", "scalar", 0.5),
                ("pico_tree sorted", "scalar many", 1.5),
            ]
        ]
        self.assertEqual(self.chart(json.dumps(document)).returncode, 0)
        texts = [t.text for t in ElementTree.parse(self.folder / "chart.svg").iter(SVG + "text")]
        self.assertEqual(
            texts[-7:-1],
            ["The nearest point, many at once", "against pico_tree 1.2.3, queries sorted", "1.5×"]
            + ["The nearest point, one a call", "against pico_tree 1.2.3", "0.5×"],
        )

    def test_the_chart_survives_input_that_is_not_a_report(self):
        (self.folder / "chart.svg").write_text("kept")
        for text in ["", "[]", "{}", json.dumps(report("--scene=physics", "--count=9"))]:
            result = self.chart(text)
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, "^chart: ")
        self.assertEqual((self.folder / "chart.svg").read_text(), "kept")


if __name__ == "__main__":
    unittest.main()
