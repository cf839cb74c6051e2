webAddress: 192.0.2.0/24
records:
  shop: {name: shop, type: CNAME, data: shops.example.net}
  verification: {name: shop, type: TXT, data: token=abc}
  sip: {name: _sip._tcp, type: SRV, data: 10 5060 sip.example.net}
