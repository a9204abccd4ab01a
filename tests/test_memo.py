from skirmish.memo import Memo


def test_a_result_is_worked_out_once_until_the_memo_is_full():
    asked = []
    squares = Memo(lambda n: asked.append(n) or n * n, most=2)
    assert [squares[n] for n in (2, 3, 2, 4, 2)] == [4, 9, 4, 16, 4]
    assert asked == [2, 3, 4, 2]
    assert len(squares) == 2
