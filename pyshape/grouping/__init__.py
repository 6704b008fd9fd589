"""From a distance matrix to a partition, by the method of Gatt (2006)."""
