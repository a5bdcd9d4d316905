"""Measuring the learner."""
