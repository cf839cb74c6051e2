pools:
  windows: {name: winpool, vm_size: Standard_D4ds_v5, os_type: windows, size: 1}
  batch: {vm_size: Standard_D8ds_v5, priority: spot, max_surge: 33%, maxpods: 50}
