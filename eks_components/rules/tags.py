"""AWS tags."""

from cluster_core.arguments import Args
from cluster_core.problems import quoted
from cluster_core.rules import Findings, RuleSet

from ..plan.tags import MAX_TAGS, tag_keys
from .sources import GUIDE

_SOURCE = f"{GUIDE}/eks-using-tags.html"

rules: RuleSet[Args] = RuleSet()


@rules.error("eks-tag-count", _SOURCE)
def tag_count(section: Args) -> Findings:
    """No resource gets more than 50 tags."""
    if section.has("tags") and (count := len(tag_keys(section))) > MAX_TAGS:
        yield section.at("tags"), f"gives a resource {count} tags, but AWS allows {MAX_TAGS}. Remove some."


@rules.error("eks-tag-form", _SOURCE)
def tag_form(section: Args) -> Findings:
    """Tag keys and values fit their limits, and no key starts with `aws:`."""
    for key in section.outline("tags"):
        if key.lower().startswith("aws:"):
            yield section.at("tags", key), f"{quoted(key)} starts with aws:, which AWS keeps for itself. Rename it."
        elif len(key) > 128:
            yield section.at("tags", key), f"the key has {len(key)} characters. Use at most 128."
    for path, value in section.each("tags"):
        if len(value) > 256:
            yield path, f"the value has {len(value):,} characters. Use at most 256."


@rules.warning("eks-tag-characters", "https://docs.aws.amazon.com/IAM/latest/APIReference/API_Tag.html")
def tag_characters(section: Args) -> Findings:
    """Tags hold only the characters that IAM allows on a role."""
    keys = [(section.at("tags", key), key) for key in section.outline("tags")]
    for path, text in (*keys, *section.each("tags")):
        if odd := next((it for it in text if not (it.isalnum() or it in " _.:/=+-@")), None):
            yield path, f"holds {quoted(odd)}, which IAM refuses in tags. Use letters, digits, spaces and _.:/=+-@."
