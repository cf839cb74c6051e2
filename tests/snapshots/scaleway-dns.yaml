cluster-components:index:ScalewayDnsRecords$scaleway:domain/record:Record::site-certificates:
  inputs:
    data: 0 issue "letsencrypt.org"
    dnsZone: example.com
    name: ''
    ttl: 3600
    type: CAA
cluster-components:index:ScalewayDnsRecords$scaleway:domain/record:Record::site-ingress:
  inputs:
    data: 203.0.113.123
    dnsZone: example.com
    name: ingress
    ttl: 60
    type: A
  options:
    ignore_changes:
    - data
    - ttl
    - priority
cluster-components:index:ScalewayDnsRecords$scaleway:domain/record:Record::site-mail:
  inputs:
    data: mx.example.net.
    dnsZone: example.com
    name: ''
    priority: 10
    ttl: 3600
    type: MX
cluster-components:index:ScalewayDnsRecords$scaleway:domain/record:Record::site-sip:
  inputs:
    data: 10 5 5060 sip.example.net.
    dnsZone: example.com
    name: _sip._tcp
    priority: 10
    ttl: 3600
    type: SRV
cluster-components:index:ScalewayDnsRecords$scaleway:domain/record:Record::site-spf:
  inputs:
    data: v=spf1 mx -all
    dnsZone: example.com
    name: ''
    ttl: 3600
    type: TXT
cluster-components:index:ScalewayDnsRecords$scaleway:domain/record:Record::site-web:
  inputs:
    data: 192.0.2.10
    dnsZone: example.com
    name: ''
    ttl: 300
    type: A
cluster-components:index:ScalewayDnsRecords$scaleway:domain/record:Record::site-www:
  inputs:
    data: example.com.
    dnsZone: example.com
    name: www
    ttl: 3600
    type: CNAME
cluster-components:index:ScalewayDnsRecords::site: {}
