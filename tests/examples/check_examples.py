"""Runs an example without a window and checks how it ends: check_examples.py NAME PROGRAM..."""

import os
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
        # Bullets fly 1 a frame, and the player starts 380 from them: it meets only the laser.
        idle = run(replay, recording(folder, "300\n"))[0]
        assert idle["frames"] == 300 and idle["laser_hits"] > 0
        assert idle["grazes"] == idle["bullet_hits"] == idle["kills"] == idle["culled"] == 0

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
    assert end["jumps_through"] == 1 and end["most_pierced"] >= 4
    assert end["roof_x"] > 26, "the shots toppled the stack"
    for event in ("slope_frames", "platform_frames", "seen_frames", "warm_starts"):
        assert end[event] > 0, event

    with tempfile.TemporaryDirectory() as folder:

        def after(keys):
            return on_every_backend(replay, recording(folder, keys))

        # The player's centre is 0.7 above its feet, and 0.35 from its side.
        wall = after("30 L\n")
        assert near(wall["x"], 1.35) and near(wall["y"], 3.7)
        assert wall["slope_frames"] == wall["seen_frames"] == wall["coins"] == 0

        # It stands still on the slope y = x - 2, which its lower end touches.
        slope = after("38 R\n10\n")
        assert near(slope["y"], slope["x"] - 2 + 0.35 + 0.35 * 2**0.5)
        assert near(after("38 R\n60\n")["x"], slope["x"], 0.002)

        # From the hill at y = 5, up through the platform at 8, and down through it again.
        jump = "68 R\n20\n1 U\n60\n"
        above = after(jump)
        assert near(above["y"], 8.7) and above["jumps_through"] == above["coins"] == 1
        assert near(after(jump + "1 D\n40\n")["y"], 5.7)

        # On the next platform, the guard sees it. One shot pops all balloons before the wall.
        shot = after(jump + "1 U\n50 R\n30\n1 F\n")
        assert near(shot["y"], 10.7) and shot["seen_frames"] > 0
        assert shot["popped"] == shot["most_pierced"] == 3

        # Each coin that is taken goes, and each balloon leaves one. Neither costs a warm start.
        assert shot["bodies"] == wall["bodies"] - shot["coins"] < wall["bodies"]
        rest = jump + "1 U\n50 R\n30\n"
        assert after(rest + "1 F\n5\n")["warm_starts"] == after(rest + "6\n")["warm_starts"]
        assert after(rest + "1 F\n1 RU\n75 R\n")["coins"] > after(rest + "1\n1 RU\n75 R\n")["coins"]

        wading = after("170 R\n")
        assert (wading["dives"], wading["surfacings"]) == (1, 0) and wading["y"] < 2.7


if __name__ == "__main__":
    checks = (bullet_hell, particles, physics_step, platformer, window)
    {check.__name__.replace("_", "-"): check for check in checks}[sys.argv[1]](*sys.argv[2:])
