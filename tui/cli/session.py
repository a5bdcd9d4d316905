"""`byway session`."""

import sys
from collections.abc import Iterator
from typing import BinaryIO

import click

from tui.cli.advice import chosen_advisor
from tui.cli.output import print_json, progress_bar
from tui.cli.session_answers import Conversation
from tui.cli.session_requests import MAX_LINE_BYTES, read_request
from tui.failures import error_document, explained


@click.command()
def session() -> None:
    """Answer JSON requests from stdin, one a line, until it ends.

    \b
    {"do": "plan", "from": "Stargarder Straße 8", "to": "Klinikum"}
    {"do": "tweak", "route": "A", "want": "fewer_turns"}
    {"do": "select", "route": "B"}

    The others are use, avoid, explain, cancel, undo, profile and find.
    """
    with progress_bar() as progress:
        conversation = Conversation(chosen_advisor(progress))
        for line in _lines(sys.stdin.buffer):
            try:
                action, fields = read_request(line)
                answer = getattr(conversation, action)(fields)
            except Exception as error:
                answer = error_document(explained(error))
            print_json(answer)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line that is too long, only enough is held to tell that it is."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES + 1)
        yield line
