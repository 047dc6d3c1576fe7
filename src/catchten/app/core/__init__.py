"""What every feature stands on: the context, time, background work, routes and live rooms."""
