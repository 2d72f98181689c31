import { networkInterfaces, type NetworkInterfaceInfo } from 'node:os';
import { time } from '../basics/time.js';

const VIRTUAL_NAME =
  /^(docker|br-|veth|virbr|vmnet|vmenet|vnic|vbox|utun|tun|tap|bridge|wg|zt|ppp|ipsec|lxc|lxd|cni|podman|ham)|virtual|vmware|hyper-v|wsl|tailscale|zerotier|wireguard|vpn|hamachi|bluetooth/i;
/** The makers of VirtualBox's, VMware's, Hyper-V's, Docker's and Parallels' adapters, and tunnels, which have none. */
const VIRTUAL_MAC = /^(0a:00:27|00:50:56:c0|00:15:5d|02:42|00:1c:42:00|00:00:00)/i;
/** VirtualBox's host-only network, Windows' hotspot, and the range that Tailscale uses. */
const VIRTUAL_RANGE = /^(192\.168\.(56|137)\.|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.)/;
const REAL_NAME = /^(wi-?fi|wlan|wl|en|eth)/i;
const KEPT_MS = 5000;

/** This machine's addresses on its networks. A laptop changes network while it serves, but asking for every join is slow. */
export class Networks {
  private known: readonly string[] = [];
  private until = 0;

  addresses(): readonly string[] {
    if (time.now() < this.until) return this.known;
    this.until = time.now() + KEPT_MS;
    try {
      this.known = rankAddresses(networkInterfaces());
    } catch {
      // Asking needs a file descriptor, and there may be none.
    }
    return this.known;
  }
}

/** The one that a classroom most likely reaches comes first. */
export function rankAddresses(interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): string[] {
  return Object.entries(interfaces)
    .flatMap(([name, addresses = []]) =>
      addresses
        .filter(({ family, internal }) => family === 'IPv4' && !internal)
        .map((each) => ({ address: each.address, doubt: doubtOf(name, each) })),
    )
    .sort((a, b) => a.doubt - b.doubt)
    .map(({ address }) => address);
}

/** No one sign settles it: Windows may call VirtualBox's adapter "Ethernet 2", and a school may use Tailscale's range. */
function doubtOf(name: string, { address, mac }: NetworkInterfaceInfo): number {
  return (
    // An adapter gives itself such an address when no network answers.
    20 * Number(address.startsWith('169.254.')) +
    8 * Number(VIRTUAL_NAME.test(name)) +
    4 * Number(VIRTUAL_MAC.test(mac)) +
    2 * Number(VIRTUAL_RANGE.test(address)) +
    // A machine is the first address only of a network that it runs itself.
    2 * Number(address.endsWith('.1')) +
    Number(!REAL_NAME.test(name))
  );
}
