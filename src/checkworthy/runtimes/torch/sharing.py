"""Frozen parameters that many networks hold at once, with one copy on each device."""

from weakref import WeakValueDictionary

from torch import nn

_COPIES = "copies_by_device"


def share(module: nn.Module) -> nn.Module:
    """Freeze a module that lies on the CPU, and mark its parameters as held by several networks."""
    for parameter in module.parameters():
        setattr(parameter, _COPIES, WeakValueDictionary(cpu=parameter))
    return module.requires_grad_(False)


def move(network: nn.Module, device: str) -> None:
    """Put a network on `device`. `Module.to` alone would move shared parameters from under their other holders."""
    for module in network.modules():
        for name, parameter in list(module.named_parameters(recurse=False)):
            copies = getattr(parameter, _COPIES, None)
            if copies is None:
                continue
            there = copies.get(device)
            if there is None:
                there = copies.setdefault(device, nn.Parameter(parameter.to(device), requires_grad=False))
                setattr(there, _COPIES, copies)
            setattr(module, name, there)
    network.to(device)
