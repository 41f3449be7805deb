//go:build linux

package e2e

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"
	"time"

	"heist/domain"
	"heist/domain/text"
)

// runAtEachScale calls run with 100,000 and 1,000,000 rows, and a roundCount of 5 and 1 respectively.
func runAtEachScale(b *testing.B, run func(b *testing.B, rowCount, roundCount int)) {
	b.Run("100000", func(b *testing.B) { run(b, 100_000, 5) })
	b.Run("1000000", func(b *testing.B) { run(b, 1_000_000, 1) })
}

// changeAlternateRows returns operativesCSV with a cut of 0 in every second row, so that no two updates are adjacent.
func changeAlternateRows(operativesCSV string) string {
	lines := strings.Split(operativesCSV, "\n")
	for i := 1; i < len(lines)-1; i += 2 {
		lines[i] = lines[i][:strings.LastIndexByte(lines[i], ',')] + ",0"
	}
	return strings.Join(lines, "\n")
}

// The baseline imports the same rows into heist's own table and indexes, with precomputed keys. sqlite3 imports only
// text, so its sort_key column is redeclared as TEXT, and holds as many hexadecimal digits as the real key has bytes.
func BenchmarkImportAgainstSqlite3(b *testing.B) {
	const redeclareSortKey = `PRAGMA writable_schema = true;
		UPDATE sqlite_schema SET sql = replace(sql, 'sort_key BLOB', 'sort_key TEXT') WHERE name = 'operatives';
		PRAGMA writable_schema = reset`
	runAtEachScale(b, func(b *testing.B, rowCount, roundCount int) {
		env, operativesCSV := newTestEnv(b), generateOperativesCSV(rowCount)
		rows := strings.Split(operativesCSV, "\n")[1:]
		env.writeFile("in.csv", operativesCSV)
		env.writeFile("rows.csv", generateLines(rowCount, func(n int) string {
			name, values, _ := strings.Cut(rows[n], ",")
			sortKey := text.ComputeSortKey(name)
			return fmt.Sprintf("1,%d,%s,%s,%s,%s", n+7, name, domain.Name(name).ComputeKey(), values,
				hex.EncodeToString(sortKey)[:len(sortKey)])
		}))
		compareProcesses(b, roundCount, env.withNewDatabase("player", env.newHeistFactory("rolodex import in.csv")),
			env.withNewDatabase("player", env.newInputFactory("", "sqlite3", "-bail", env.databasePath,
				redeclareSortKey, "PRAGMA synchronous = full", ".import --csv rows.csv operatives")))
	})
}

// BenchmarkImportMemory reports the time and peak memory of each kind of import into a rolodex of the same size.
func BenchmarkImportMemory(b *testing.B) {
	runAtEachScale(b, func(b *testing.B, rowCount, _ int) {
		env, operativesCSV := newTestEnv(b), generateOperativesCSV(rowCount)
		env.writeFile("in.csv", operativesCSV)
		env.writeFile("changed.csv", changeAlternateRows(operativesCSV))
		env.writeFile("new.csv", generateOperativesCSV(rowCount/3))
		env.runScript("rolodex import in.csv")
		for _, line := range []string{
			"rolodex import changed.csv --update --dry-run", "rolodex import changed.csv --update --dry-run --json",
			"rolodex import changed.csv --update", "undo", "rolodex import new.csv --update",
		} {
			b.Run(line, func(b *testing.B) {
				for b.Loop() {
					b.ReportMetric(measurePeakMB(b, env.newHeistCommand(line)), "MB")
				}
			})
		}
	})
}

// BenchmarkJournalAfterLargeImports times journal commands after large imports against those after ten-row imports.
func BenchmarkJournalAfterLargeImports(b *testing.B) {
	runAtEachScale(b, func(b *testing.B, rowCount, _ int) {
		newUpdatedEnv := func(rowCount int) testEnv {
			env, operativesCSV := newTestEnv(b), generateOperativesCSV(rowCount)
			env.writeFile("in.csv", operativesCSV)
			env.writeFile("changed.csv", changeAlternateRows(operativesCSV))
			env.runScript("rolodex import in.csv\nrolodex import changed.csv --update")
			return env
		}
		largeEnv, smallEnv := newUpdatedEnv(rowCount), newUpdatedEnv(10)
		b.Run("undo list", func(b *testing.B) {
			compareProcesses(b, 31, largeEnv.newHeistFactory("undo list"), smallEnv.newHeistFactory("undo list"))
		})
		b.Run("first change after undo", func(b *testing.B) {
			newTimer := func(env testEnv) func() time.Duration {
				env.runScript("undo\nundo\nbackup undone.db")
				return func() time.Duration {
					env.runShell("cp undone.db heist.db && sync heist.db")
					return measureProcess(env.newHeistCommand("add-member Ada 1 1"))
				}
			}
			compareDurations(b, 9, newTimer(largeEnv), newTimer(smallEnv))
		})
	})
}
