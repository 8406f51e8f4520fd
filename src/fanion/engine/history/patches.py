"""Makes and applies JSON patches (RFC 6902). This is several times quicker than the library that tests it."""

import marshal
from typing import Any

Patch = list[dict[str, Any]]


def diff(old: Any, new: Any, path: str = "") -> Patch:
    """Returns the patch from one value to another. It also keeps the order of keys, which rules may rely on."""
    # Equality alone overlooks the order of keys, and takes 1 for True. Version 2 writes no references.
    if old == new and marshal.dumps(old, 2) == marshal.dumps(new, 2):
        return []
    if isinstance(old, dict) and isinstance(new, dict):
        kept = [key for key in old if key in new]
        if kept == list(new)[: len(kept)]:
            patch: Patch = [{"op": "remove", "path": _under(path, key)} for key in old if key not in new]
            for key, value in new.items():
                if key in old:
                    patch += diff(old[key], value, _under(path, key))
                else:
                    patch.append({"op": "add", "path": _under(path, key), "value": value})
            return patch
    elif isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        changes = [op for n, item in enumerate(old) for op in diff(item, new[n], f"{path}/{n}")]
        return changes + [{"op": "add", "path": f"{path}/-", "value": item} for item in new[len(old) :]]
    return [{"op": "replace", "path": path, "value": new}]


def apply(document: Any, patch: Patch) -> Any:
    """Patches the document in place. It knows only the operations that `diff` writes."""
    for change in patch:
        if not change["path"]:
            document = change["value"]
            continue
        *parents, last = (step.replace("~1", "/").replace("~0", "~") for step in change["path"].split("/")[1:])
        target = document
        for step in parents:
            target = target[int(step) if isinstance(target, list) else step]
        if change["op"] == "remove":
            del target[last]
        elif isinstance(target, list) and last == "-":
            target.append(change["value"])
        else:
            target[int(last) if isinstance(target, list) else last] = change["value"]
    return document


def _under(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
