package signals

// raiseInterrupt does nothing: Windows has only exit statuses.
func raiseInterrupt(bool) {}
