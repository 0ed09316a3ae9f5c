"""A right solution to snakes and ladders: `boardproof check examples/right.py`."""

from collections import deque


class Solution:
    def snakesAndLadders(self, board: list[list[int]]) -> int:
        n = len(board)
        goal = n * n

        def jump(square: int) -> int:
            row, column = divmod(square - 1, n)
            return board[n - 1 - row][n - 1 - column if row % 2 else column]

        rolls = {1: 0}
        queue = deque([1])
        while queue:
            square = queue.popleft()
            if square == goal:
                return rolls[square]
            for landing in range(square + 1, min(square + 6, goal) + 1):
                target = jump(landing)
                rest = landing if target == -1 else target
                if rest not in rolls:
                    rolls[rest] = rolls[square] + 1
                    queue.append(rest)
        return -1
