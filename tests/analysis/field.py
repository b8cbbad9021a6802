"""An invented field of research: areas, their subjects, and papers in each subject's own words."""

import random

from tests.support import prose

AREAS = {
    "glaciers": "ice cores|meltwater lakes|crevasse detection|firn compaction|iceberg calving|basal sliding|snow pits",
    "orchards": "apple scab|root grafting|frost damage|fruit thinning|pollinator decline|soil salinity|drip irrigation",
    "bridges": "cable fatigue|pier scour|deck flutter|rivet corrosion|Wöhler curves|load rating|bearing wear",
    "choirs": "vowel tuning|breath support|vibrato onset|sight reading|MIDI transcription|hall acoustics|voice change",
}
SUBJECTS = {subject: area for area, subjects in AREAS.items() for subject in subjects.split("|")}


def _words(seed, count):
    return prose(seed, count)[9:-1].split()


def paper_on(subject, number, **fields):
    chance, area = random.Random(f"{subject} {number}"), SUBJECTS[subject]
    own, near, common = _words(subject, 14), _words(area, 30), _words("all", 150)
    words = chance.sample(own, 7) + chance.sample(near, 8) + chance.sample(common, 14)
    chance.shuffle(words)
    name = _words(f"name {subject} {number}", 1)[0].capitalize()
    return {
        "title": f"{name}: On {subject.title()} in {area.title() if number % 2 else words[0].title()}",
        "authors": [f"Ada {name}"],
        "abstract": f"We look at {subject}, as seen in {area}. It is {' and '.join(words)}. Much is in {subject}.",
        "track": "Outdoors" if area in ("glaciers", "orchards") else "Indoors",
        "year": 2025,
    } | fields


def field_papers(each=12):
    return [paper_on(subject, number) for subject in SUBJECTS for number in range(each)]


def label_of(subject):
    return subject[0].upper() + subject[1:]
