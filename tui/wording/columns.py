"""Plain text in columns."""

from collections.abc import Container, Iterable, Sequence

from rich.cells import cell_len


def lined_up(
    rows: Iterable[Sequence[str]], right: Container[int] = (), gap: str = "  "
) -> list[str]:
    """Rows as lines, padded by terminal cells; the columns numbered in `right` to the right."""
    cells = list(rows)
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        padding = " " * (widths[column] - cell_len(cell))
        return padding + cell if column in right else cell + padding

    return [gap.join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells]
