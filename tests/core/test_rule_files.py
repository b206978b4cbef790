from fractions import Fraction
from zoneinfo import ZoneInfo

import pytest
from pydantic import Field

from tallyhold.wiring import RULEBOOK
from tallyhold_core.rules import (
    Ratio,
    RulesError,
    Section,
    default_files,
    read_folder,
    read_toml,
    read_world,
    refuse,
    refuse_unknown_files,
    unknown,
)
from tallyhold_core.rules.files import MAX_RULES_BYTES

WORDS = "tallyhold_sample"


class Tier(Section):
    units: int = Field(ge=1)


class Pricing(Section):
    markup: Ratio = Field(default=Fraction(0), ge=0)
    hours: int = 6
    enabled: bool = True
    tiers: tuple[Tier, ...] = ()
    by_level: dict[int, int] = Field(default_factory=dict)


def pricing(text):
    return read_toml({"pricing.toml": text}, "pricing.toml", Pricing, WORDS)


def sample_world(folder):
    return read_world(RULEBOOK.version_of(folder))


def refusal(read, argument):
    with pytest.raises(RulesError) as caught:
        read(argument)
    return str(caught.value)


def test_a_rules_error_lists_its_problems():
    error = RulesError("one", "two")
    assert (error.problems, str(error)) == (["one", "two"], "one\ntwo")


def test_every_name_that_leads_nowhere_is_reported_at_once():
    refuse("maps.toml", unknown("roads", ["north", None], "a road", ["north", "south"]))
    with pytest.raises(RulesError) as caught:
        refuse("maps.toml", unknown("roads", ["nroth", "south", "up"], "a road", ["north", "south"]))
    assert caught.value.problems == [
        "maps.toml: roads: 'nroth' is not a road; did you mean north?",
        "maps.toml: roads: 'up' is not a road; the choices are north, south",
    ]


def test_a_folder_gives_its_rule_files_and_nothing_else(tmp_path):
    (tmp_path / "World.TOML").write_bytes(b'\xef\xbb\xbftimezone = "Asia/Tokyo"\r\n')
    for name in ["~$catalog.csv", ".~lock.catalog.csv#", "._world.toml", "world.toml~", "notes.txt"]:
        (tmp_path / name).write_bytes(b"\xff")
    files = read_folder(tmp_path)
    assert files == {"world.toml": 'timezone = "Asia/Tokyo"\r\n'}
    assert read_world(files).timezone == ZoneInfo("Asia/Tokyo")


def test_a_path_without_rules_is_refused_with_the_way_to_mend_it(tmp_path):
    assert "no such folder; `tallyhold rules init" in refusal(read_folder, tmp_path / "absent")
    assert "has no .toml or .csv file; `tallyhold rules init" in refusal(read_folder, tmp_path)
    (tmp_path / "world.toml").touch()
    assert "is a file; give the folder" in refusal(read_folder, tmp_path / "world.toml")


@pytest.mark.parametrize(
    ("content", "line"),
    [("id\nÉpée".encode("cp1252"), 2), ("id".encode("utf-16"), 1), ("id".encode("utf-16-le"), 1)],
)
def test_a_file_that_is_not_utf8_is_refused(tmp_path, content, line):
    (tmp_path / "catalog.csv").write_bytes(content)
    message = refusal(read_folder, tmp_path)
    assert f"catalog.csv, line {line}: " in message
    assert "save it as UTF-8" in message


@pytest.mark.parametrize("sizes", [[MAX_RULES_BYTES + 1], [MAX_RULES_BYTES, 1]])
def test_rules_over_the_size_limit_are_refused(tmp_path, sizes):
    for number, size in enumerate(sizes):
        (tmp_path / f"{number}.toml").write_text("#" * size)
    assert "over the limit of 33,554,432 bytes" in refusal(read_folder, tmp_path)


def test_a_misspelt_file_name_is_not_passed_over():
    with pytest.raises(
        RulesError, match=r"'catalogue.csv': is not a rule file; if it is your catalog, name it catalog.csv"
    ):
        refuse_unknown_files({"catalogue.csv": "", "world.toml": ""}, default_files(WORDS))
    with pytest.raises(RulesError, match=r"'wrld.toml': is not a rule file; did you mean world.toml"):
        refuse_unknown_files({"wrld.toml": ""}, default_files(WORDS))


def test_changing_the_defaults_that_one_caller_got_changes_nobody_elses():
    default_files(WORDS).clear()
    assert list(default_files(WORDS)) == ["world.toml"]


@pytest.mark.parametrize(
    ("text", "value"), [("0.1", Fraction(1, 10)), ("3", Fraction(3)), ("85e-2", Fraction(17, 20))]
)
def test_a_ratio_is_exact(text, value):
    assert pricing(f"markup = {text}").markup == value


def test_arrays_and_numbered_keys_fill_typed_fields():
    rules = pricing("tiers = [{units = 5}]\nby_level = {2 = 40}")
    assert (rules.tiers, rules.by_level) == ((Tier(units=5),), {2: 40})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hours = true", ": hours = true: must be a whole number"),
        ("hours = 1.0", ": hours = 1.0: must be a whole number"),
        ('hours = "6"', ": hours = '6': must be a whole number"),
        ("enabled = 1", ": enabled = 1: must be true or false"),
        ("by_level = {2 = true}", ": by_level.2 = true: must be a whole number"),
        ("markup = true", ": markup = true: must be a number"),
        ("markup = nan", ": markup = nan: must be a finite number"),
        ("markup = inf", ": markup = infinity: must be a finite number"),
        ("markup = 1e999999999", ": markup = 1e+999999999: must have at most 40 digits"),
        ("markup = -0.5", ": markup: must be greater than or equal to 0"),
        ("mark_up = 1", ": mark_up: unknown field; did you mean markup?"),
        ("tiers = [{units = 1}, {units = 0}]", ": tiers[2].units = 0: must be greater than or equal to 1"),
        ("tiers = [{units = 1, unit = 1}]", ": tiers[1].unit: unknown field; did you mean units?"),
        ("tiers = [{}]", ": tiers[1].units: is missing"),
        ("hours = 6\r\nmarkup = 0,44\r\n", ", line 2: 'markup = 0,44' is not valid TOML"),
        ("hours = 6\ntiers = [\n", ", line 2: 'tiers = [' is not valid TOML"),
        pytest.param("tiers = " + "[" * 10_000, ": lists or tables are nested too deeply", id="deep"),
        pytest.param("hours = " + "9" * 5000, ": holds a number with too many digits", id="long"),
    ],
)
def test_a_mistake_in_toml_is_named_by_file_and_line_or_field(text, expected):
    assert refusal(pricing, text).startswith("pricing.toml" + expected)


def test_every_wrong_field_is_reported_at_once():
    assert len(refusal(pricing, "hours = true\nenabled = 0\nextra = 1").splitlines()) == 3


def test_the_default_world_has_five_currencies_and_server_time_in_utc():
    world = sample_world({})
    assert world.timezone == ZoneInfo("UTC")
    assert world.currencies == ("coins", "shards", "diamonds", "cash", "gold")
    assert {"coins", "iron_good_3", "fox_mask"} < world.assets
    assert len(world.assets) == 5 + 37 + 36


@pytest.mark.rule("GLD-5")
def test_each_of_the_six_eras_has_six_goods_with_names_of_their_own():
    eras = ("bronze", "iron", "medieval", "colonial", "industrial", "modern")
    world = sample_world({})
    assert world.eras == eras
    assert list(world.goods) == [f"{era}_good_{number}" for era in eras for number in range(1, 7)]
    assert len(set(world.goods.values()) - set(world.goods)) == 36


def test_a_missing_key_takes_its_default():
    world = sample_world({"world.toml": 'timezone = "america/new york"\neras = ["iron"]'})
    assert world.timezone == ZoneInfo("America/New_York")
    assert world.currencies == sample_world({}).currencies
    assert len(world.goods) == 6


def test_the_same_texts_are_read_once():
    assert sample_world({"shop.toml": ""}) is sample_world({})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('timezone = "Mars/Olympus"', "timezone = 'Mars/Olympus': is not a time zone"),
        ('timezone = "localtime"', "timezone = 'localtime': is not a time zone"),
        ('main_currency = "gems"', "main_currency: 'gems' is not in currencies"),
        ("decimals = { euros = 2 }", "decimals: 'euros' is not in currencies"),
        (
            'leaderboards = ["shard"]',
            "leaderboards: 'shard' is not a currency or an item; did you mean shards?",
        ),
        ('currencies = ["coins", "Coins"]', "currencies: lists coins and Coins, which differ only in case"),
        ('currencies = ["coins", "coins"]', "currencies: lists coins more than once"),
        ('currencies = ["coins", "big gems"]', "currencies[2] = 'big gems': must be 1 to 64 of A-Z"),
        ('currencies = ["coins", "gems\\n"]', "currencies[2] = 'gems\\n': must be 1 to 64 of A-Z"),
        ('currencies = ["coins", "iron_good_1"]', "currencies: iron_good_1 is already the id of a guild"),
        ('currencies = "coins"', "currencies = 'coins': must be a list"),
        ("eras = []", "eras: must not be empty"),
        ('eras = ["stone"]', "goods.stone: must list the names of the era's 6 goods"),
    ],
)
def test_a_world_that_makes_no_sense_is_refused(text, expected):
    assert refusal(sample_world, {"world.toml": text}).startswith("world.toml: " + expected)
