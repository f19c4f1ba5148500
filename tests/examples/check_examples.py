"""Runs an example without a window and checks how it ends: check_examples.py NAME PROGRAM..."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

DEMO = Path(__file__).resolve().parents[2] / "examples/bullet-hell/demo.keys"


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


def bullet_hell(replay):
    ends = run(replay, DEMO)
    assert "scalar" in [end.pop("backend") for end in ends]
    assert all(end == ends[0] for end in ends)
    end = ends[0]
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


def bullet_hell_window(window, replay):
    with tempfile.TemporaryDirectory() as folder:
        path = recording(folder, "20 UF\n10 LS\n")
        headless = run(replay, path)[0]
        del headless["backend"]
        unseen = {"SDL_VIDEODRIVER": "dummy", "SDL_RENDER_DRIVER": "software"}
        assert run(window, "--replay", path, **unseen) == [headless]


def particles(program):
    # Threads that spin while they wait would crawl on a busy machine.
    ends = [run(program, OMP_NUM_THREADS=count, OMP_WAIT_POLICY="passive")[0] for count in "13"]
    assert ends[0] == ends[1]
    end = ends[0]
    assert end["grains"] > 2000 and end["drained"] > 500 and end["leaked"] == 0
    assert end["grains"] + end["drained"] == end["spawned"]
    assert end["contacts"] > 1_000_000
    assert end["deepest"] < 0.6, "grains are 0.8 wide or more, and must not pass through"


def near(value, expected, tolerance=0.02):
    return abs(value - expected) <= tolerance


def physics_step(program):
    lines = run(program)

    walk = [line for line in lines if "character_at_step" in line]
    assert len(walk) == 5
    for line in walk:
        # No seam between tiles slows it, and it stays the bodies' margin off floor and wall.
        assert near(line["x"], min(22 + 0.04 * line["character_at_step"], 39.5 - 0.3 - 0.05), 0.005)
        assert near(line["y"], 0.9 + 0.05, 0.001)

    bodies = [line for line in lines if "body" in line]
    assert len(bodies) == 24
    for body in bodies:
        assert 0.5 < body["x"] < 19.5 and body["y"] > 0.19, body
        assert near(body["speed_y"], 0) and near(body["speed_x"], 0), body
    crates = [body for body in bodies if body["body"] == "crate"]
    places = [(13.5 + 1.1 * i + 0.55 * up, 0.5 + up) for up in range(5) for i in range(5 - up)]
    assert len(crates) == len(places)
    for crate, (x, y) in zip(crates, places):
        assert near(crate["x"], x) and near(crate["y"], y), crate

    sights = {line["look"]: line for line in lines if "look" in line}
    assert sights["right"]["sees"] == "crate" and near(sights["right"]["x"], 13)
    assert sights["down"]["sees"] == "floor" and near(sights["down"]["y"], 0, 0.001)
    assert sights["up"]["sees"] == "nothing"


if __name__ == "__main__":
    checks = (bullet_hell, bullet_hell_window, particles, physics_step)
    {check.__name__.replace("_", "-"): check for check in checks}[sys.argv[1]](*sys.argv[2:])
