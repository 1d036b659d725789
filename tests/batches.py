"""Model-written words, and seeded texts made of them, for batches with known topics."""

import random

TOPICS = [
    "快递 包裹 物流 派送 驿站 签收 发货 运单 仓库 配送员",
    "手机 电池 屏幕 充电 续航 像素 信号 内存 芯片 耳机",
    "米饭 味道 口感 分量 汤汁 辣椒 牛肉 面条 蔬菜 调料",
    "酒店 房间 前台 床单 早餐 隔音 浴室 入住 退房 枕头",
]
EVENTS = [
    "燃气 泄漏 管道 阀门 抢修 停气 煤气 刺鼻",
    "学校 补课 收费 老师 家长 学生 暑假 作业",
]


def generate_topics(count, seed, weights=None):
    rng = random.Random(seed)
    topics = rng.choices(TOPICS, weights, k=count)
    return ["的".join(rng.sample(topic.split(), 4)) for topic in topics]


def generate_event(count, seed=0, subject=0):
    rng = random.Random(seed)
    return ["的".join(rng.sample(EVENTS[subject].split(), 4)) for _ in range(count)]
