"""A client of PyOpenCL's array library. Every kernel that it runs is PyOpenCL's own."""
import numpy
import pyopencl
import pyopencl.array as array
import pyopencl.clmath as clmath
import pyopencl.clrandom as clrandom

context = pyopencl.create_some_context(interactive=False)
queue = pyopencl.CommandQueue(context)
reals = array.to_device(queue, numpy.linspace(-4, 4, 600, dtype=numpy.float32))
whole = array.arange(queue, 600, dtype=numpy.int32)
results = [
    2 * reals + reals * reals,
    clmath.floor(reals),
    clmath.sin(reals),
    array.if_positive(whole - 300, reals, -reals),
    array.take(reals, whole),
    array.sum(whole),
    array.max(reals),
    array.dot(reals, reals),
    array.cumsum(whole),
    clrandom.PhiloxGenerator(context, seed=1).uniform(queue, 64, numpy.float32),
]
print([float(result.get().sum()) for result in results])
