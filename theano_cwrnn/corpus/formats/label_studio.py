"""Turn a task of Label Studio's JSON export into a plain record."""

from typing import Any

from theano_cwrnn.corpus.formats.collector import Collector
from theano_cwrnn.corpus.formats.roles import named

ANNOTATIONS = ("annotations", "completions")  # the second until version 1.0


def is_task(value: dict[str, Any]) -> bool:
    return isinstance(value.get("data"), dict) and any(
        isinstance(listed := value.get(key), list)
        and all(isinstance(annotation, dict) and "result" in annotation for annotation in listed)
        for key in ANNOTATIONS
    )


def task_record(task: dict[str, Any], found: Collector) -> dict[str, Any]:
    """The task's data with its annotation, or nothing if it has none."""
    listed = next(task[key] for key in ANNOTATIONS if isinstance(task.get(key), list))
    try:
        done = [annotation for annotation in listed if not annotation.get("was_cancelled")]
        done = [annotation for annotation in done if annotation.get("ground_truth")] or done
        answers = [_answer(annotation["result"]) for annotation in done]
    except (AttributeError, KeyError, TypeError):
        raise found.problem("this Label Studio task is damaged. Export it again.") from None
    if not answers:
        found.pass_over("task", "cancelled or not annotated")
        return {}
    if any(answer != answers[0] for answer in answers):
        raise found.problem(
            f"the annotations of task {task.get('id')!r} disagree. Keep one, or mark one as the "
            "ground truth."
        )
    # Labels in the data were imported with the text, before anyone corrected them.
    replaced = ("label", "spans", "word", *answers[0])
    data = task["data"].items()
    return answers[0] | {k: v for k, v in data if not any(named(r, [k]) for r in replaced)}


def _answer(results: list[Any]) -> dict[str, Any]:
    """A region can have a second result, such as a note, which repeats its id and offsets."""
    regions = [result for result in results if "start" in result.get("value", ())]
    labelled = [result.get("id") for result in regions if "labels" in result["value"]]
    spans = [r["value"] for r in regions if "labels" in r["value"] or r.get("id") not in labelled]
    answer: dict[str, Any] = {"spans": sorted(spans, key=lambda span: str(span["start"]))}
    for result in results:
        if result not in regions and named("intent", [result.get("from_name", "")]):
            choices = result["value"].get("choices", result["value"])
            answer["intent"] = choices[0] if len(choices) == 1 else choices
    return answer
