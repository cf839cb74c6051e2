webVmSize: Standard_DC2s_v2
webMaxPods: 400
webMaxSize: 200
