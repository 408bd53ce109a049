"""Our scans, as ONNX's."""

from onnx import helper
from pytensor.graph.traversal import ancestors

from theano_cwrnn.backend.fast.scan_parts import scan_behind, scan_operands
from theano_cwrnn.backend.library import Apply
from theano_cwrnn.backend.portable.translation import Translation
from theano_cwrnn.backend.portable.writer import Value, described


def translate_trace(t: Translation, node: Apply) -> Value | None:
    """If this indexing is how the library gives a state's trace."""
    if not (scan := scan_behind(node, node.inputs)):
        return None
    return _traces(t, scan)[int(node.inputs[0].index)]


def _traces(t: Translation, scan: Apply) -> list[str]:
    op, inner, (sequences, initial, fixed) = scan.op, scan.op.inner_inputs, scan_operands(scan)
    read = set(ancestors(op.inner_outputs))
    items = {v: s for v, s in zip(op.inner_seqs(inner), sequences, strict=True) if v in read}
    body, states = t.writer.body(), op.inner_sitsot(inner)
    names = {variable: body.new_name() for variable in [*states, *items]}
    outside = dict(zip(op.inner_non_seqs(inner), map(t.__getitem__, fixed), strict=True))
    step = Translation(body, {**names, **outside})
    # Each new state is an output twice: for the next turn, and for its trace.
    outputs = [
        described(body.output(step[result], body.new_name()), result.dtype, None)
        for result in op.inner_outputs * 2
    ]
    inputs = [described(name, variable.dtype, None) for variable, name in names.items()]
    graph = helper.make_graph(body.nodes, "step", inputs, outputs)
    operands = map(t.__getitem__, [*initial, *items.values()])
    results = t.writer.add_several(
        "Scan", len(outputs), *operands, body=graph, num_scan_inputs=len(items)
    )
    return results[len(states) :]
