"""A board under a title, as the lessons show them."""

from dataclasses import replace

from playground.picture.blocks import Board
from playground.picture.figures import board, captions
from playground.training.fitting import Hypothesis
from playground.training.scores import score


def titled_board(hypothesis: Hypothesis, title: str) -> Board:
    drawn = board.fitted_board(hypothesis, score(hypothesis, hypothesis.training).wrong)
    return replace(drawn, backdrop=captions.titled(drawn.backdrop, title))
