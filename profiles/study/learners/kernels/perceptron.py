"""The perceptron's epochs."""

from engine.features import Vector
from maps.jit import kernel


@kernel
def train(gaps: Vector, weights: Vector, rate: float, epochs: int) -> None:
    for _ in range(epochs):
        mistaken = False
        for row in range(len(gaps)):
            lead = 0.0
            for feature in range(len(weights)):
                lead += weights[feature] * gaps[row, feature]
            if lead <= 0:
                mistaken = True
                for feature in range(len(weights)):
                    weights[feature] += rate * gaps[row, feature]
        if not mistaken:
            return  # no later epoch would change anything
