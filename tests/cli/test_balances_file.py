import pytest

from tallyhold.balances_file import MAX_FILE_BYTES, BalancesError, OpeningBalance, read_balances

HEADER = "player,asset,amount\n"


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", **options):
        path = tmp_path / "balances.csv"
        path.write_bytes(text.encode(encoding))
        return read_balances(path, **options)

    return read


def problems(read, text, **options):
    with pytest.raises(BalancesError) as caught:
        read(text, **options)
    return [problem.partition("balances.csv")[2] for problem in caught.value.problems]


def test_each_row_above_zero_is_a_balance(read):
    assert read(HEADER + "ann,coins,1500\nAnn,coins,7\nbo,coins,0\nann,wolf_pelt,9007199254740991\n") == [
        OpeningBalance(2, "ann", "coins", 1500),
        OpeningBalance(3, "Ann", "coins", 7),
        OpeningBalance(5, "ann", "wolf_pelt", 2**53 - 1),
    ]


def test_the_file_as_a_spreadsheet_saves_it_gives_the_same_balances(read):
    text = "\ufeffOpening balances;;\r\n AMOUNT ;Player;Asset;Notes\r\n;;\r\n2.500.000; ann ;Coins;VIP\r\n"
    assert read(text) == [OpeningBalance(4, "ann", "coins", 2_500_000)]


@pytest.mark.parametrize("player", ["007", "284619375028461000", "12e34", "auth0|a.b-c_d:e@f", "p" * 64])
def test_a_player_id_is_kept_as_written(read, player):
    assert read(f"{HEADER}{player},coins,1")[0].player == player


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("ann,coins,-5", "amount '-5' is negative"),
        ("ann,coins,1.5", "amount '1.5' is not a whole number"),
        ("ann,coins,9007199254740992", "is too large"),
        ("ann,coins,1.500", "amount '1.500' is ambiguous"),
        ("ann,coins,1,500", "'1,500' may be one number or two cells"),
        ("ann,coins,1.23E+15", "amount '1.23E+15' is in scientific notation"),
        ("ann,coins", "amount is empty"),
        ("Total,,1500", "asset is empty"),
        ("ann,gold coins,1", "asset 'gold coins' must be an asset's id"),
        ("ann  lee,coins,1", "player 'ann  lee' must be 1 to 128 of"),
        ("--,coins,1", "with a letter or digit among them"),
        ("p" * 129 + ",coins,1", "must be 1 to 128 of"),
        ("1.23E+17,coins,1", "player '1.23E+17' is an id that a spreadsheet has turned into a number"),
        ("1.23E17,coins,1", "a spreadsheet has turned into a number"),
        ("4711.0,coins,1", "a spreadsheet has turned into a number"),
        ("bo,COINS,2", "bo already has coins on line 2"),
    ],
)
def test_a_wrong_row_refuses_the_whole_file_and_names_its_line(read, row, cause):
    [problem] = problems(read, f"{HEADER}bo,coins,1\n{row}\n")
    assert problem.startswith(", line 3: ")
    assert cause in problem


def test_every_wrong_row_is_reported_at_once(read):
    found = problems(read, HEADER + "a,coins,x\nb,coins,1\nc,coins,-1\n")
    assert [problem.split(":")[0] for problem in found] == [", line 2", ", line 4"]


def test_rows_sorted_above_the_header_are_not_lost(read):
    [problem] = problems(read, f"ann,coins,5\n{HEADER}zed,coins,7\n")
    assert problem.startswith(", line 1: looks like data")


def test_long_ids_that_a_spreadsheet_rounded_are_refused(read):
    rows = "284619375028461000,coins,1\n391827364550192000,coins,1\n918273645501928000,coins,1\n"
    [problem] = problems(read, HEADER + rows)
    assert "has only zeros after 15 digits" in problem
    assert len(read(HEADER + rows + "284619375028461937,coins,1\n")) == 4


def test_an_asset_that_the_world_does_not_know_is_refused(read):
    assert problems(read, HEADER + "a,coins,1\na,coin,1\n", assets={"coins"}) == [
        ", line 3: asset coin is not a currency, item or good in the rules"
    ]


def test_a_file_that_is_not_utf8_is_refused(read):
    [problem] = problems(read, HEADER, encoding="utf-16")
    assert "save it as UTF-8" in problem


def test_a_missing_or_oversized_file_is_refused(tmp_path):
    path = tmp_path / "balances.csv"
    with pytest.raises(BalancesError, match="cannot be read: No such file"):
        read_balances(path)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(BalancesError, match="over the limit of 67,108,864 bytes"):
        read_balances(path)
