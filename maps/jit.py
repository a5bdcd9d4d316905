"""Compile kernels with numba, and keep the result in the user's cache folder."""

import inspect
import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core import cgutils
from numba.extending import intrinsic

from maps import locations

# Kernels freeze these modules' constants into their code.
_SHARED_SOURCES = [Path(__file__).with_name(name) for name in ("graph.py", "grid.py", "jit.py")]
_INNER = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "forceinline": True, "_nrt": False}


def kernel[Function: Callable[..., Any]](function: Function) -> Function:
    """A function that Python calls. It frees the GIL, so a search never freezes the app."""
    numba.config.CACHE_DIR = _cache_for(Path(inspect.getfile(function)).parent)  # type: ignore[attr-defined]
    return _compiled(function, cache=True, nogil=True, no_cfunc_wrapper=True)


def inner[Function: Callable[..., Any]](function: Function) -> Function:
    """A function that only kernels call. It allocates nothing, so it counts no references."""
    return _compiled(function, **_INNER)


def vectorized[Function: Callable[..., Any]](function: Function) -> Function:
    """An inner function whose sums may be taken in any order."""
    return _compiled(function, fastmath={"reassoc", "contract"}, **_INNER)


def _prefetch(_typing: Any, array: Any, position: Any) -> tuple[Any, Callable[..., None]]:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        reading, keeping, as_data = (cgutils.int32_t(value) for value in (0, 3, 1))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        prefetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
        builder.call(prefetch, [address, reading, keeping, as_data])

    return numba.void(array, numba.intp), generate


# In a kernel, `fetch(array, position)` starts that element on its way into the processor's cache.
# It changes nothing, and any position is safe.
fetch = cast(Callable[[Any, Any], None], intrinsic(_prefetch))


def _compiled[Function: Callable[..., Any]](function: Function, **options: Any) -> Function:
    return cast(Function, numba.njit(error_model="numpy", **options)(function))


@cache
def _cache_for(folder: Path) -> str:
    """numba notices an edit to a kernel's own file, but not to one that it calls into."""
    checksum = 0
    for path in [*sorted(folder.glob("*.py")), *_SHARED_SOURCES]:
        checksum = zlib.crc32(path.read_bytes(), checksum)
    return str(locations.cache_folder() / "kernels" / f"{checksum:08x}")
