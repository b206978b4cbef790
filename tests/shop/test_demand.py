from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from tallyhold_shop.demand import Demand, after_purchase, is_idle, quarter_of, units_bought

START = datetime(2030, 1, 7, tzinfo=UTC)


@given(
    purchases=st.lists(
        st.tuples(st.sampled_from([0, 1, 7, 15, 60, 345, 360]), st.integers(1, 9)), max_size=30
    ),
    wait_minutes=st.integers(0, 500),
    hours=st.integers(1, 8),
)
def test_running_totals_agree_with_counting_every_purchase(purchases, wait_minutes, hours):
    demand, now, bought = Demand(), START, []
    for gap_minutes, quantity in purchases:
        now += timedelta(minutes=gap_minutes)
        demand = after_purchase(demand, quantity, now)
        bought.append((now, quantity))
    now += timedelta(minutes=wait_minutes)
    quarter = now.replace(minute=now.minute // 15 * 15)
    since = quarter - timedelta(hours=hours)

    assert quarter_of(now) == quarter
    assert units_bought(demand, quarter, hours) == sum(units for at, units in bought if since <= at < quarter)
    quiet = since >= START and not any(since < at < quarter for at, _ in bought)
    assert is_idle(demand, START, quarter, hours) == quiet


def test_an_item_bought_for_a_month_remembers_one_week_and_all_of_it():
    demand = Demand()
    for number in range(30 * 96):
        quarter = START + timedelta(minutes=15 * number)
        demand = after_purchase(demand, 1, quarter)
    assert len(demand.marks) == 7 * 96 + 1
    assert units_bought(demand, quarter, hours=168) == 7 * 96
