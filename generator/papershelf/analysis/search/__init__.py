"""The tables that the search page looks things up in. templates/browser/search reads them."""
