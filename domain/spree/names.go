package spree

import (
	"strings"

	"heist/domain"
	"heist/domain/crew"
)

// A nameGenerator draws the names of one deal. No two operatives share an initial, and no two targets share a
// location or a business.
type nameGenerator struct {
	rng      stableRNG
	usedKeys map[string]bool
}

func (g nameGenerator) drawOperativeName(specialty crew.Specialty) domain.Name {
	getInitial := func(name string) string { return name[:1] }
	return domain.Name(g.drawUnusedName(strings.Fields(getNicknames(specialty)), getInitial))
}

func (g nameGenerator) drawTargetName(class targetClass) string {
	getFullName := func(name string) string { return name }
	location := g.drawUnusedName(strings.Fields(class.locations), getFullName)
	return location + " " + g.drawUnusedName(splitPhrases(class.businesses), getFullName)
}

// drawUnusedName draws from candidates until getKey returns an unused key, and marks that key as used.
func (g nameGenerator) drawUnusedName(candidates []string, getKey func(string) string) string {
	for {
		if name := candidates[g.rng.drawInt(0, len(candidates)-1)]; !g.usedKeys[getKey(name)] {
			g.usedKeys[getKey(name)] = true
			return name
		}
	}
}

func getNicknames(specialty crew.Specialty) string {
	switch specialty {
	case crew.SpecialtyHacker:
		return hackers
	case crew.SpecialtyMuscle:
		return muscle
	}
	return lockSpecialists
}

// splitPhrases splits commaSeparated at its commas, after normalizing whitespace.
func splitPhrases(commaSeparated string) []string {
	return strings.Split(strings.Join(strings.Fields(commaSeparated), " "), ", ")
}

// Names are drawn from these lists by index, so the lists must never change.

// Operative names: one word of at most 10 letters.
const (
	hackers = `Analog Array Backslash Baud Bitrot Buffer Cache Caret Checksum Cursor Daemon Dialtone Diode
		Dongle Echo Eightbit Endian Fiber Firmware Floppy Fuse Gigabyte Glyph Grep Hash Hex Hotfix Idle Inkjet
		Jitter Joystick Jumper Kernel Keycap Kilobyte Lag Latency Loopback Macro Malloc Mutex Nibble Nocturne
		Null Octal Offset Opcode Packet Parity Ping Pixel Query Qwerty Reboot Regex Relay Segfault Socket Solder
		Static Sudo Tilde Toggle Token Unplug Uplink Vector Voltage Widget Wiretap Yottabyte Zener`

	muscle = `Atlas Avalanche Ballast Biceps Bison Bollard Boulder Brick Cinder Clobber Crowbar Cudgel Deadlift
		Dozer Dumbbell Dumpling Eclipse Elbows Everest Flatiron Forklift Fridge Girder Granite Grizzly Haymaker
		Heft Hogshead Iceberg Ironside Jackhammer Jawbone Jumbo Keg Kettlebell Landslide Lumber Lunchbox Mallet
		Mammoth Moose Nightstick Nutmeg Oak Ogre Ox Petunia Piston Pudding Quake Quarry Ramrod Rebar Rubble
		Sandbag Slab Sledge Teacup Thud Tiny Tugboat Umpire Uppercut Vise Volcano Walrus Wardrobe Winch Yak
		Yeti Zeppelin Zinc`

	lockSpecialists = `Abacus Auger Barrel Bobbin Bodkin Brass Caliper Click Clockwork Cotter Deadbolt Dial Dovetail
		Eel Emery Eyelet Feather Filigree Fingers Gimlet Gloves Graphite Hasp Hinge Hush Inchworm Ivory Jiggle
		Jimmy Keyhole Kismet Latch Lever Locket Magpie Mortise Moth Needle Nickel Nimble Oilcan Opal Origami
		Padlock Paperclip Pivot Quill Quiver Rake Ratchet Rivet Sesame Shim Skeleton Spindle Thimble Ticktock
		Tweezers Undo Unlatch Velvet Vernier Wafer Whisker Whisper Wiggle Yarn Yawn Zigzag Zipper`
)

// Target names: a location and then a business, at most 22 columns together.
const (
	shopkeepers = `Agnes's Alfie's Bertha's Bruno's Cosmo's Dolly's Dot's Edna's Elmer's Fergus's Fitz's Gert's
		Hattie's Horace's Ida's Iggy's Jethro's Lenny's Lupe's Mabel's Mungo's Nestor's Noor's Olive's Otto's
		Percy's Queenie's Rufus's Sunil's Thelma's Ulla's Vern's Wilbur's Winnie's Yusuf's Zofia's`
	shops = `Pawn Shop, Corner Shop, Laundromat, Bingo Hall, Pool Hall, Bait Shop, Used Cars, Coin Shop, Arcade,
		Truck Stop, Quick Loans, Scrapyard, Antiques, Night Market, Car Wash, Supper Club, Betting Shop,
		Watch Repair, Stamp Shop, Roller Rink, Card Room, Curios`

	streets = `Ashwick Barleygap Bellmarsh Brinefold Cobbleby Crowfen Dimsford Dunnock Eelbrook Fallowby Foxmere
		Gorsegate Gullhaven Hobwell Inkmoor Kelpwick Larkfen Loamshire Mudlark Nettleby Oatfield Otterfen
		Pikestaff Quillby Rookmere Sallowby Sootvale Tallowick Thistleby Umberton Vetchley Wrenfold Yarrowby`
	branches = `Savings, Credit Union, Post Office, Thrift, Mutual, Jewelers, Payroll, Toll House, Dog Track,
		Farmers Bank, Loan Office, Tax Office, Co-op Bank, Cash Depot, Assay Office, Ferry Office, Silversmiths,
		County Bank, Auction Room, Pension Fund`

	cities = `Aldermouth Argenport Bellacosta Brassport Caldermont Castavel Corvessa Dravenna Emberport Falcastra
		Gildhaven Halcyra Ironquay Jessamar Kestrava Lucremont Marvessa Montclave Northquay Opalgate Orsenne
		Portavel Quarrenza Rivamonte Sablemont Solavento Tesmara Umbravel Vantessa Westerquay Zephyra`
	institutions = `Casino, Trust, Exchange, Gem Bourse, Museum, Freeport, Gold Depot, Grand Hotel, Gallery,
		Yacht Club, Racecourse, Capital, Bond House, Opera House, Depository, Securities, Diamond Co,
		Bullion Co, Strongroom, City Bank`

	nations = `Aurvenia Belgrovar Brevonia Caldovar Carvonia Dornavia Drusvania Elvarra Estravia Fennovar Galdavia
		Halvoria Iskarra Jorvania Kelvaria Lorvenia Maravar Meldovar Norvessa Olvenia Ostravar Pendavar
		Quessany Rovandia Selvarra Tarvonia Ulmavia Varnessa Wendavar Ysmark Zorvenia`
	treasuries = `Treasury, Royal Mint, Central Bank, Gold Reserve, Crown Jewels, State Vault, Exchequer,
		War Chest, State Bank, Palace Vault, State Mint, Reserve Bank, Crown Vault, Citadel, Royal Hoard,
		Gold Train, Note Works, Privy Purse`
)
