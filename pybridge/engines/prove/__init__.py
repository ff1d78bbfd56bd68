"""The provers. Given a goal and what is known, each strategy returns a proof tree or gives up."""
