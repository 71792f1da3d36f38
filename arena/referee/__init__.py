"""All the rules, with no I/O: lobby > room > race > board > layout. Only it holds mines."""
