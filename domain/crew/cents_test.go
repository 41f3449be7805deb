package crew

import "testing"

func TestCentsStringHasOneSign(t *testing.T) {
	for cents, expected := range map[Cents]string{
		0: "$0.00", 150: "$1.50", -150: "-$1.50", -5: "-$0.05", -123456789: "-$1,234,567.89",
	} {
		if actual := cents.String(); actual != expected {
			t.Errorf("Cents(%d) = %s, expected %s", int64(cents), actual, expected)
		}
	}
}
