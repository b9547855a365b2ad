"""Dark Souls: PtRE, from https://jackstermurphy.wixsite.com/dsptr."""
