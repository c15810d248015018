"""From scores to decisions: explanations, the HTML report, the Browser guide, validation, survival."""
