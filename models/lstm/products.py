"""Matrix products that are begun on another core, ahead of the key that needs them."""

from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

from models.folder import Array


class Product:
    """A matrix times a vector. It is worked out when it is needed, unless it was begun before."""

    def __init__(self, matrix: Array, vector: Array) -> None:
        self._matrix, self._vector = matrix, vector
        self._begun: Future[Array] | None = None

    def begin(self, thread: ThreadPoolExecutor) -> None:
        """Have a thread work it out. NumPy lets other threads run meanwhile."""
        self._begun = thread.submit(np.matmul, self._matrix, self._vector)

    def result(self) -> Array:
        """The product, which must not be changed."""
        if self._begun is None or self._begun.cancel():
            product: Array = self._matrix @ self._vector
            return product
        return self._begun.result()
