package hunt

import "heist/domain"

// NewBuiltInCourse returns the default course, which has every color.
func NewBuiltInCourse() Course {
	return Course{
		{"red", 4, "A getaway car's glovebox"},
		{"blue", 6, "The harbor master's attic"},
		{"yellow", 3, "A field of sunflowers"},
		{"green", 5, "The old tram depot"},
		{"pink", 7, "A flamingo pond"},
		{"black", 8, "The coal cellar"},
		{"cyan", 4, "An empty swimming pool"},
		{"orange", 6, "The night market"},
		{"red", 5, "The fire station"},
		{"white", 5, "A snowed-in phone booth"},
		{"purple", 9, "The royal box"},
		{"blue", -2, "A thorn bush"},
		{"violet", 7, "A lavender farm"},
		{"magenta", 8, "The print shop"},
		{"green", 3, "A mossy bell tower"},
		{"blue", 5, "The lighthouse"},
	}
}

// CourseLength is the number of balloons on a generated course.
type CourseLength int

// ParseCourseLength parses a number of balloons, from 1 to domain.MaxRecords.
func ParseCourseLength(input string) (CourseLength, error) {
	return domain.Range[CourseLength]{Field: "the number of balloons", Min: 1, Max: domain.MaxRecords}.Parse(input)
}

// GenerateCourse returns the course for seed, with values from 1 to 10.
func GenerateCourse(length CourseLength, seed domain.Seed) Course {
	random := seed.NewGenerator()
	locations := listGeneratedLocations()
	course := make(Course, length)
	for i := range course {
		course[i] = Balloon{
			Color: Colors[random.IntN(len(Colors))],
			Value: Points(1 + random.IntN(10)),
			Place: locations[random.IntN(len(locations))],
		}
	}
	return course
}

func listGeneratedLocations() []string {
	adjectives := []string{
		"A quiet", "A windy", "A crowded", "A moonlit", "A flooded", "A crooked", "A dusty", "A frozen",
		"An abandoned", "An echoing", "An overgrown", "An icy", "The haunted", "The secret", "The oldest", "The foggy",
	}
	nouns := []string{
		"orchard", "boatyard", "library", "rooftop", "greenhouse", "stairwell", "bandstand", "quarry",
		"arcade", "windmill", "courtyard", "ferry", "bakery", "observatory", "tunnel", "fairground",
		"vineyard", "museum", "signal box", "hedge maze",
	}
	locations := make([]string, 0, len(adjectives)*len(nouns))
	for _, adjective := range adjectives {
		for _, noun := range nouns {
			locations = append(locations, adjective+" "+noun)
		}
	}
	return locations
}
