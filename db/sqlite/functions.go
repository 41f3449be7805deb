package sqlite

import (
	"database/sql/driver"

	"modernc.org/sqlite"
)

// RegisterTextFunction makes compute a deterministic SQL function of one text argument, on every later connection.
func RegisterTextFunction[T string | []byte](name string, compute func(string) T) {
	sqlite.MustRegisterDeterministicScalarFunction(name, 1,
		func(_ *sqlite.FunctionContext, args []driver.Value) (driver.Value, error) {
			argument, _ := args[0].(string)
			return compute(argument), nil
		})
}
