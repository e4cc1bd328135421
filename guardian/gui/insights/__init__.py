"""Insights: charts of a day or a week."""
