package db

import (
	"context"
	"errors"
	"sync"

	"heist/db/sqlite"
	"heist/domain"
)

// ErrReplaced is returned by every transaction after another database overwrites the file, until
// RefreshSelection is called, so that no id read from the previous contents selects a row of the new contents.
var ErrReplaced = errors.New("another database was copied over the one in use; no changes were saved")

// A writeToken is a row of write_tokens. Each connection adds one, with a random value, in its first write. A file
// that lacks the newest token that a process has read is not derived from the contents that the process read.
type writeToken struct{ ID, Value int64 }

// maxWriteTokens is the maximum row count of write_tokens. A process whose newest token is deleted while it is idle
// treats the file as replaced, which is safe.
const maxWriteTokens = 10_000

// resetWriteTokensSQL makes a backup unrelated to its source, whose writer may continue under the same token.
const resetWriteTokensSQL = `DELETE FROM write_tokens; INSERT INTO write_tokens (value) VALUES (random())`

// A contentTracker detects that the file's contents were replaced.
type contentTracker struct {
	writeConnectionID    int      // the connection that committed this process's last token
	verifiedConnectionID int      // the connection on which checkFileNotReplaced last succeeded; 0 after it fails
	listNames            sync.Map // listKey to domain.Name, as last read

	mutex       sync.Mutex // guards the fields below, which a read-only scope reads from another goroutine
	newestToken writeToken // zero before the first transaction
	generation  int
}

type listKey struct {
	schema *listSchema
	id     ListID
}

// checkFileNotReplaced fails with ErrReplaced if the file lacks the newest token that has been read from it. A
// read-only scope records nothing, since its snapshot may be older or newer than the running command's snapshot.
func (c *contentTracker) checkFileNotReplaced(ctx context.Context, tx *sqlite.Tx) error {
	c.mutex.Lock()
	expected := c.newestToken
	c.mutex.Unlock()
	actual, err := loadNewestToken(tx)
	if err != nil {
		return err
	}
	isRelated := expected.ID == 0 || actual == expected
	if !isRelated {
		const query = `SELECT EXISTS (SELECT 1 FROM write_tokens WHERE id = ? AND value = ?)`
		if isRelated, err = tx.Get[bool](query, expected.ID, expected.Value); err != nil {
			return err
		}
	}
	if !sqlite.IsReadOnlyContext(ctx) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		if c.verifiedConnectionID = 0; isRelated {
			c.newestToken, c.verifiedConnectionID = actual, tx.GetConnectionID()
		}
	}
	if !isRelated {
		return ErrReplaced
	}
	return nil
}

func loadNewestToken(tx *sqlite.Tx) (writeToken, error) {
	token, _, err := tx.Find[writeToken](`SELECT id, value FROM write_tokens ORDER BY id DESC LIMIT 1`)
	return token, err
}

// insertWriteToken inserts and returns a new token. It returns the zero token instead if the connection of tx has
// already committed one, or has changed no row, so that a write without effect needs no sync.
func (c *contentTracker) insertWriteToken(tx *sqlite.Tx) (writeToken, error) {
	if tx.GetConnectionID() == c.writeConnectionID {
		return writeToken{}, nil
	}
	token, _, err := tx.Find[writeToken](`INSERT INTO write_tokens (value) SELECT random() WHERE total_changes()
		RETURNING id, value`)
	if err != nil || token.ID <= maxWriteTokens {
		return token, err
	}
	return token, tx.Exec(`DELETE FROM write_tokens WHERE id <= ?`, token.ID-maxWriteTokens)
}

// recordCommit records that the connection with connectionID has committed token, unless token is zero.
func (c *contentTracker) recordCommit(token writeToken, connectionID int) {
	if token.ID != 0 {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.newestToken, c.writeConnectionID = token, connectionID
	}
}

// recordListName stores the name by which RefreshSelection finds list after a replacement.
func (c *contentTracker) recordListName(schema *listSchema, list List) {
	c.listNames.Store(listKey{schema, list.ID}, list.Name)
}

// GetGeneration returns a number that changes when RefreshSelection accepts a replacement. An id or version that is
// cached across commands is valid only in the generation in which it was read.
func (s *Store) GetGeneration() int {
	s.contents.mutex.Lock()
	defer s.contents.mutex.Unlock()
	return s.contents.generation
}

// RefreshSelection must precede each command. It loads a zero selection from the database. If another database was
// copied over the file, it finds the selected team and rolodex again by name; a missing list is then treated as if
// another process had deleted it.
func (s *Store) RefreshSelection(ctx context.Context, selection *Selection) (err error) {
	if *selection == (Selection{}) {
		*selection, err = s.LoadSelection(ctx)
		return err
	}
	if sqlite.IsReadOnlyContext(ctx) {
		return nil
	}
	if id := s.database.GetConnectionID(); id != 0 && id == s.contents.verifiedConnectionID {
		return nil
	}
	if err := s.runReadTransaction(ctx, func(*transaction) error { return nil }); !errors.Is(err, ErrReplaced) {
		return err
	}
	var token writeToken
	var team, rolodex List
	err = s.database.View(ctx, func(sqliteTx *sqlite.Tx) (err error) {
		tx := &transaction{Tx: sqliteTx, store: s}
		if token, err = loadNewestToken(sqliteTx); err != nil {
			return err
		}
		if team, err = s.Teams.findByRecordedName(tx, selection.Team); err != nil {
			return err
		}
		rolodex, err = s.Rolodexes.findByRecordedName(tx, selection.Rolodex)
		return err
	})
	if err != nil {
		return err
	}
	selection.Team, selection.Rolodex, s.step = team.ID, rolodex.ID, openStep{}
	s.contents.listNames.Clear()
	s.contents.recordListName(s.Teams.schema, team)
	s.contents.recordListName(s.Rolodexes.schema, rolodex)
	s.contents.mutex.Lock()
	defer s.contents.mutex.Unlock()
	s.contents.newestToken = token
	s.contents.generation++
	return nil
}

// missingListID is a sentinel id that matches no list.
const missingListID ListID = -1

// findByRecordedName returns the list with the name that previousID had, or else a List with missingListID.
func (l Lists) findByRecordedName(tx *transaction, previousID ListID) (List, error) {
	value, _ := l.store.contents.listNames.Load(listKey{l.schema, previousID})
	name, _ := value.(domain.Name)
	list, found, err := l.findList(tx, name)
	if !found {
		list = List{ID: missingListID, Name: name}
	}
	return list, err
}
