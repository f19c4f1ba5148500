"""Runs an example without a window and checks how it ends: check_examples.py NAME PROGRAM..."""

import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def value_of(text):
    try:
        return float(text) if len(text) < 16 else text  # checksums stay text
    except ValueError:
        return text


def run(*command, **environment):
    """The output's lines of name=value words, as dictionaries."""
    environment = {**os.environ, **environment}
    output = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    print(output.stdout)
    lines = [line.split() for line in output.stdout.splitlines() if "=" in line]
    return [{word.split("=")[0]: value_of(word.split("=")[1]) for word in line} for line in lines]


def recording(folder, text):
    path = Path(folder, "run.keys")
    path.write_text(text, encoding="utf-8")
    return path


def on_every_backend(replay, path):
    ends = run(replay, path)
    assert "scalar" in [end.pop("backend") for end in ends]
    assert all(end == ends[0] for end in ends)
    return ends[0]


def bullet_hell(replay):
    end = on_every_backend(replay, EXAMPLES / "bullet-hell/demo.keys")
    assert end["bullets"] > 20_000
    assert end["kills"] > end["missile_kills"] > 0
    assert end["bullets"] == end["fired"] - end["culled"] - end["cleared"]
    for event in ("culled", "cleared", "grazes", "laser_grazes", "bullet_hits", "kills"):
        assert end[event] > 0, event

    with tempfile.TemporaryDirectory() as folder:
        # Bullets fly 1 a frame, and the player starts 380 from them: it meets only the laser,
        # which is on one side of it at one frame and on the other at the next.
        idle = run(replay, recording(folder, "300\n"))[0]
        assert idle["frames"] == 300 and idle["laser_hits"] == 2
        assert idle["grazes"] == idle["bullet_hits"] == idle["kills"] == idle["culled"] == 0

        # A bullet takes dozens of frames to pass the player, and scores only in the first.
        still = run(replay, recording(folder, "900\n"))[0]
        assert 0 < still["grazes"] < still["fired"] / 40

        # At the left edge, shots miss the drones' orbit and every other missile leaves the field.
        # Of the six that remain, all find a drone but the last, which is still on its way.
        edge = run(replay, recording(folder, "105 L\n195 F\n"))[0]
        assert edge["kills"] == edge["missile_kills"] == 5

        wrong = [replay, recording(folder, "5 L\n5 jump\n")]
        refusal = subprocess.run(wrong, capture_output=True, text=True, check=False)
        assert refusal.returncode == 1 and "line 2" in refusal.stderr


def window(program, replay):
    with tempfile.TemporaryDirectory() as folder:
        path = recording(folder, "20 UF\n10 LS\n")
        headless = on_every_backend(replay, path)
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}
        assert run(program, "--replay", path, **unseen) == [headless]


def particles(program):
    # Threads that spin while they wait would crawl on a busy machine.
    ends = [run(program, OMP_NUM_THREADS=count, OMP_WAIT_POLICY="passive")[0] for count in "13"]
    assert ends[0] == ends[1]
    end = ends[0]
    assert end["grains"] > 2000 and end["drained"] > 500 and end["leaked"] == 0
    assert end["grains"] + end["drained"] == end["spawned"]
    assert end["contacts"] > 1_000_000
    assert end["deepest"] < 0.6, "grains are 0.8 wide or more, and must not pass through"
    assert end["row_distance"] < 4, "each grain is near the one in the next row"


def near(value, expected, tolerance=0.02):
    return abs(value - expected) <= tolerance


def physics_step(program):
    lines = run(program)

    walk = [line for line in lines if "character_at_step" in line]
    assert len(walk) == 5
    assert walk[-1]["x"] > 18 and near(walk[-1]["y"], 3.7), "it crossed the hill and the pond"

    bodies = [line for line in lines if "body" in line]
    assert len(bodies) == 12
    for body in bodies:
        assert near(body["speed_y"], 0, 0.001) and near(body["speed_x"], 0, 0.001), body
    # Without warm starting the stack creeps, and its roof ends 0.1 off.
    crates = [body for body in bodies if body["body"] == "crate"]
    places = [(22.4 + 1.4 * i + 0.7 * up, 3.5 + up) for up in range(3) for i in range(4 - up)]
    assert len(crates) == len(places) + 1
    for crate, (x, y) in zip(crates, [*places, (24.5, 6.3)]):
        assert near(crate["x"], x) and near(crate["y"], y), crate

    sights = {line["look"]: line for line in lines if "look" in line}
    assert sights["left"]["sees"] == "level" and near(sights["left"]["x"], 1, 0.001)
    assert sights["right"]["sees"] == "level" and near(sights["right"]["x"], 35, 0.001)
    assert sights["down"]["sees"] == "level" and near(sights["down"]["y"], 7, 0.001)
    assert sights["up"]["sees"] == "nothing"


def platformer(replay):
    """The program itself fails if a run with rollbacks ends unlike the straight one."""
    end = on_every_backend(replay, EXAMPLES / "physics-step/demo.keys")
    assert end["coins"] == 3 and end["dives"] == end["surfacings"] == 1
    assert end["popped"] == 3 and end["most_pierced"] >= 4 and end["sunk_frames"] == 0
    assert end["roof_x"] > 26, "the shots toppled the stack"
    for event in ("slope_frames", "lift_frames", "seen_frames", "warm_starts"):
        assert end[event] > 0, event

    with tempfile.TemporaryDirectory() as folder:

        def after(keys):
            end = on_every_backend(replay, recording(folder, keys))
            assert end["sunk_frames"] == 0, keys
            return end

        def is_at(end, x, y):
            """The mover's gap is 0.001."""
            return near(end["x"], x, 0.005) and near(end["y"], y, 0.005)

        # The player's centre is 0.7 above its feet, and 0.35 from its side.
        wall = after("30 L\n")
        assert is_at(wall, 1.35, 3.7)
        assert wall["slope_frames"] == wall["seen_frames"] == wall["coins"] == 0

        # It keeps its speed up the slope y = x - 2, which its lower end touches, and rests there.
        slope = after("38 R\n10\n")
        assert is_at(slope, 6.3, 6.3 - 2 + 0.35 + 0.35 * 2**0.5)
        rested = after("38 R\n600\n")
        assert near(rested["x"], slope["x"], 0.0001) and near(rested["y"], slope["y"], 0.0001)

        # It runs down the far side, y = 15 - x, without leaving it.
        assert is_at(after("90 R\n"), 11.25, 15 - 11.25 + 0.35 + 0.35 * 2**0.5)

        # It walks up the step, which is 0.3 high, and then shoves the nearest crate from x = 21.8.
        step = after("232 R\n30\n")
        assert 20 < step["x"] < 21 and near(step["y"], 4, 0.005)
        shove = after("400 R\n")
        assert 21.8 - 0.35 + 0.05 < shove["x"] < 22 and near(shove["y"], 3.7, 0.005)

        # It jumps through the lift, which takes it 8 up and 2 across in 240 frames, and back.
        ride = "1\n1 U\n479\n"
        low = after(ride)
        assert near(low["y"], 5.7, 0.005) and low["coins"] == 1
        assert is_at(after(ride + "240\n"), low["x"] + 2, 13.7)
        back = after(ride + "480\n")
        assert is_at(back, low["x"], 5.7) and back["lift_frames"] == low["lift_frames"] + 480

        # From the hill at y = 5, up through the platform at 8, and down through it again.
        jump = "63 R\n20\n1 U\n60\n"
        above = after(jump)
        assert is_at(above, 8.8, 8.7) and above["coins"] == 1
        assert is_at(after(jump + "1 D\n40\n"), 8.8, 5.7)

        # On the next platform, the guard sees it. One shot pops all balloons before the wall.
        rest = jump + "1 U\n55 R\n30\n"
        shot = after(rest + "1 F\n")
        assert is_at(shot, 14.3, 10.7) and shot["seen_frames"] > 0
        assert shot["popped"] == shot["most_pierced"] == 3

        # Each coin that is taken goes, and each balloon leaves one. Neither costs a warm start.
        assert shot["bodies"] == wall["bodies"] - shot["coins"] < wall["bodies"]
        assert after(rest + "1 F\n5\n")["warm_starts"] == after(rest + "6\n")["warm_starts"]
        assert after(rest + "1 F\n1 RU\n75 R\n")["coins"] > after(rest + "1\n1 RU\n75 R\n")["coins"]

        wading = after("170 R\n")
        assert (wading["dives"], wading["surfacings"]) == (1, 0) and near(wading["y"], 1.7, 0.005)

        # It bounds over the crates to the far wall.
        assert near(after("900 RU\n")["x"], 34.65, 0.005)

        # Whatever the keys, it stays in the level. It fires no shots: a loose crate may crush it.
        choose = random.Random(1).choice
        for _ in range(3):
            keys = (f"{choose((3, 10, 30))} {choose('LR ')}{choose('UD ')}\n" for _ in range(100))
            end = after("".join(keys))
            assert 1.35 < end["x"] < 34.65 and 1.7 < end["y"] < 15.3


if __name__ == "__main__":
    checks = (bullet_hell, particles, physics_step, platformer, window)
    {check.__name__.replace("_", "-"): check for check in checks}[sys.argv[1]](*sys.argv[2:])
