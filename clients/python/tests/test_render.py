import numpy as np
import pytest

import sandtable

BLUE, RED, WATER = (0x2C, 0x5F, 0xB3), (0xB8, 0x35, 0x2B), (0x82, 0xB4, 0xCF)
GAMES = [("tactical", "crossroads"), ("battle", "waterloo"), ("campaign", "forced-march")]
LAYOUTS = ["odd-r", "even-r", "odd-q", "even-q"]


def scenario(folder, rows, blue=(("infantry", 0, 0),), red=(("armor", 1, 0),), more=""):
    def units(side):
        return ", ".join(f'{{ type = "{kind}", at = [{x}, {y}] }}' for kind, x, y in side)

    drawn = "\n".join(rows)
    path = folder / "scenario.toml"
    path.write_text(
        f'turns = 1\nmap = """\n{drawn}\n"""\n'
        f"blue.units = [{units(blue)}]\nred.units = [{units(red)}]\n{more}\n"
    )
    return str(path)


def begin(source, mode, game="tactical"):
    env = sandtable.env(game=game, scenario=source, render_mode=mode)
    env.reset(seed=0)
    return env


def play_out(env):
    for _ in env.agent_iter():
        observation, _, done, _, _ = env.last()
        if done:
            return
        env.step(int(observation["action_mask"].argmax()))


def centre(frame, colour):
    """The mean x and y of a colour on the board, left of the panel."""
    ys, xs = np.nonzero((frame[:, :720] == colour).all(axis=2))
    assert len(xs) > 0
    return xs.mean(), ys.mean()


@pytest.mark.parametrize(("game", "name"), GAMES)
def test_every_game_gives_a_writable_frame_of_one_size_with_both_sides(game, name):
    frame = begin(name, "rgb_array", game).render()
    assert (frame.shape, frame.dtype, frame.flags.writeable) == ((640, 960, 3), np.uint8, True)
    assert centre(frame, BLUE) != centre(frame, RED)


def test_drawing_on_a_frame_leaves_the_next_alone():
    env = begin("crossroads", "rgb_array")
    first = env.render()
    kept = first.copy()
    first[:] = 0
    assert np.array_equal(env.render(), kept)


@pytest.mark.parametrize(
    ("layout", "lines"),
    [
        ("odd-r", ["B0  R1  f", "  ~   ^   u"]),
        ("even-r", ["  B0  R1  f", "~   ^   u"]),
        ("odd-q", ["B0      f", "    R1", "~       u", "    ^"]),
        ("even-q", ["    R1", "B0      f", "    ^", "~       u"]),
    ],
)
def test_text_shifts_the_rows_or_columns_that_the_layout_names(tmp_path, layout, lines):
    text = begin(scenario(tmp_path, ["..f", "~^u"], more=f'layout = "{layout}"'), "ansi").render()
    assert text.splitlines()[2 : 2 + len(lines)] == lines


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_picture_shifts_the_rows_or_columns_that_the_layout_names(tmp_path, layout):
    by_rows = layout.endswith("r")
    red = [("armor", 0, 1) if by_rows else ("armor", 1, 0)]
    source = scenario(tmp_path, ["..", ".."], red=red, more=f'layout = "{layout}"')
    frame = begin(source, "rgb_array").render()
    axis = 0 if by_rows else 1
    shift = centre(frame, RED)[axis] - centre(frame, BLUE)[axis]
    assert shift > 30 if layout.startswith("odd") else shift < -30


def test_a_spectator_sees_through_the_fog(tmp_path):
    text = begin(scenario(tmp_path, ["." * 12], red=[("armor", 11, 0)]), "ansi").render()
    assert text.splitlines()[2].split() == ["B0", *"." * 10, "R1"]
    assert "R1  armor  [11, 0]  strength 13" in text


def test_stacks_and_objectives_are_marked(tmp_path):
    blue = [("infantry", 0, 0), ("air", 0, 0)]
    objectives = 'objectives = [{ at = [2, 0], points = 3, held_by = "red" }, { at = [3, 0] }]'
    text = begin(scenario(tmp_path, ["..u."], blue, more=objectives), "ansi").render()
    assert text.splitlines()[2].split() == ["B0+", "R1", "u*", ".*"]
    assert "* [2, 0] worth 3, held by red" in text
    assert "Red: points 3/4" in text


def test_late_units_and_each_kind_of_objective_are_shown():
    text = begin("omaha", "ansi").render()
    assert "* [1, 5] WN 72 worth 1 a turn to red only, held by red" in text
    assert "* [2, 9] Road to Isigny exit for blue, worth 6 a unit" in text
    assert "Red: points 30," in text
    assert text.count("arrives in turn 3") == 5
    assert begin("omaha", "rgb_array").render().shape == (640, 960, 3)


def test_a_scenarios_own_types_are_named_and_drawn(tmp_path):
    types = """
        unit_type = [{ name = "militia", like = "infantry", firepower = 7 }]
        terrain_type = [{ name = "lava", symbol = "L", enter = ["air"] }]
    """
    source = scenario(tmp_path, ["..L"], [("militia", 0, 0)], more=types)
    text = begin(source, "ansi").render()
    assert "L lava" in text
    assert "B0  militia  [0, 0]  strength 7" in text
    frame = begin(source, "rgb_array").render()
    assert centre(frame, BLUE)[0] < centre(frame, RED)[0] < centre(frame, (0x8F, 0x8A, 0x85))[0]


def test_the_largest_map_fits_with_its_units_visible(tmp_path):
    rows = ["." * 320] * 160 + ["." * 160 + "~" * 160] * 160
    frame = begin(scenario(tmp_path, rows, red=[("naval", 319, 319)]), "rgb_array").render()
    assert frame.shape == (640, 960, 3)
    blue, red = np.array(centre(frame, BLUE)), np.array(centre(frame, RED))
    assert centre(frame, WATER) == pytest.approx(tuple(blue + 0.75 * (red - blue)), abs=5)


def test_the_result_appears_once_the_game_is_over(tmp_path):
    more = 'objectives = [{ at = [0, 0], held_by = "blue" }]'
    source = scenario(tmp_path, ["." * 20], red=[("infantry", 19, 0)], more=more)
    env = begin(source, "ansi")
    assert env.render().splitlines()[0] == "Turn 1 of 1"
    play_out(env)
    assert env.render().splitlines()[0] == "Turn 1 of 1. Blue wins."


def test_a_battle_lists_its_round_and_forces():
    text = begin("waterloo", "ansi", "battle").render()
    assert text.startswith("Round 3 of 20")
    for words in ("Wellington", "Blücher", "Napoleon", "% casualties", "position +"):
        assert words in text


def test_a_campaign_shows_both_treasuries():
    assert begin("forced-march", "ansi", "campaign").render().count("treasury") == 2
