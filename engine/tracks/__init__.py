"""From a GPX file to the routes that were driven."""
