"""The site's features. Each is a `Section` in a module of its own, and one line of this list."""

from papershelf.site.documents import Section
from papershelf.site.sections.authors import Authors
from papershelf.site.sections.clusters import Clusters
from papershelf.site.sections.days import Days
from papershelf.site.sections.fields import Fields
from papershelf.site.sections.home import Home
from papershelf.site.sections.interests import Interests
from papershelf.site.sections.map import Map
from papershelf.site.sections.papers import Papers
from papershelf.site.sections.programme import Programme
from papershelf.site.sections.reading import Reading
from papershelf.site.sections.redirects import Redirects
from papershelf.site.sections.search import Search
from papershelf.site.sections.tracks import Tracks
from papershelf.site.sections.venues import Venues

# A section that must wait for the analysis to know its pages comes after the authors', which are written meanwhile.
SECTIONS: tuple[type[Section], ...] = (
    Home,
    Authors,
    Search,  # its index takes much memory, so it is made while little else is held
    Fields,
    Papers,
    Tracks,
    Venues,
    Days,
    Interests,
    Clusters,
    Map,
    Programme,
    Reading,
    Redirects,
)
