"""The label scheme. The order of each tuple is the order of a model's outputs."""

SENTIMENTS = ("positive", "negative", "mixed", "neutral")
POLARITIES = ("positive", "negative", "neutral", "suggestion")
INDICATORS = (
    "attitude",
    "content",
    "method",
    "skill",
    "gain",
    "assessment",
    "workload",
    "conditions",
    "overall",
)
SERIOUS_FLAGS = ("abuse", "misconduct", "welfare")
FLAGS = (*SERIOUS_FLAGS, "noise")
EMOTIONS = ("none", "like", "happiness", "sadness", "anger", "disgust", "fear", "surprise")
