"""The two networks that read a photo of SET, and what each is penalised for."""

import torch
from torch import Tensor, nn
from torch.nn import functional


def layer(before: int, after: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(before, after, size, stride, (size - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class Finder(nn.Module):
    """For each cell of a photo: is a card's middle here, where exactly, and how does it lie?"""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 32, 4, 6), layer(32, 48, 2), layer(48, 48))
        self.coarse = nn.Sequential(
            layer(48, 80, 2), layer(80, 80), layer(80, 80), nn.ConvTranspose2d(80, 48, 2, 2)
        )
        self.head = nn.Sequential(layer(48, 48), nn.Conv2d(48, 8, 1))
        nn.init.constant_(self.head[1].bias[:1], -3)

    def forward(self, views: Tensor) -> Tensor:
        fine = self.fine(views)
        return self.head(fine + self.coarse(fine))

    @staticmethod
    def losses(said: Tensor, answers: Tensor) -> Tensor:
        said, heat = said.permute(0, 2, 3, 1), answers[..., 0]
        surprise = functional.binary_cross_entropy_with_logits(said[..., 0], heat, reduction="none")
        # Most cells are plainly table. The focal weight leaves the work to those that are not.
        focal = surprise * (said[..., 0].sigmoid() - heat) ** 2
        close = heat > 0.2
        errors = (said[close][:, 1:] - answers[close][:, 1:]).abs()
        pose = errors @ torch.tensor([0.4, 0.4, 2, 2, 1, 1, 1]) * heat[close]
        return torch.stack([4 * focal.sum(), 0.5 * pose.sum()]) / heat.sum().clamp(min=1)


class Reader(nn.Module):
    """For a close-up: is it a card, its four features, and where its corners really are."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            layer(3, 16, 2, 4), layer(16, 32, 2), layer(32, 32), layer(32, 64, 2), layer(64, 64),
            layer(64, 96, 2), layer(96, 96),
        )  # fmt: skip
        self.layout = nn.Sequential(
            layer(96, 32, size=1), nn.Flatten(), nn.Linear(32 * 7 * 5, 160), nn.ReLU()
        )
        self.head = nn.Linear(96 + 160, 1 + 12 + 8)

    def forward(self, views: Tensor) -> Tensor:
        features = self.body(views)
        average = functional.adaptive_avg_pool2d(features, 1).flatten(1)
        return self.head(torch.cat([average, self.layout(features)], 1))

    @staticmethod
    def losses(said: Tensor, cards: Tensor, shifts: Tensor) -> Tensor:
        real = cards >= 0
        is_card = functional.binary_cross_entropy_with_logits(said[:, 0], real.float())
        values = cards[real, None] // torch.tensor([27, 9, 3, 1]) % 3
        scores = said[real, 1:13].reshape(-1, 3)
        features = functional.cross_entropy(scores, values.ravel(), label_smoothing=0.003)
        corners = functional.l1_loss(said[real, 13:] / 8, shifts[real])
        return torch.stack([is_card, 4 * features, 12 * corners])
