"""What every package needs: errors, names, results, progress, kernels and safe files."""
