"""What every stage needs: values, errors, limits, settings and safe writing."""
