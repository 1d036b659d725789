"""Knowledge sources in the services: requested by name, and stored by content digest."""
