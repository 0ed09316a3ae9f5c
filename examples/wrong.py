"""A wrong solution to snakes and ladders: `boardproof check examples/wrong.py`."""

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
                # The mistake: one roll takes one jump at most, but this follows a chain.
                rest = landing
                passed: set[int] = set()
                while jump(rest) != -1 and rest not in passed:
                    passed.add(rest)
                    rest = jump(rest)
                if rest not in rolls:
                    rolls[rest] = rolls[square] + 1
                    queue.append(rest)
        return -1
