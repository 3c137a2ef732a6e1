"""Reads the components of a message as Discord would receive them."""


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


def text_in(components):
    return "\n".join(part["content"] for part in walk(components) if "content" in part)


def buttons_in(components):
    """Each button's custom id, by its label."""
    return {part["label"]: part["custom_id"] for part in walk(components) if part["type"] == 2}
