"""The learners that the study compares. They share one signature, and know nothing of folds."""
