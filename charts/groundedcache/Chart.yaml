apiVersion: v2
name: groundedcache
description: An evidence-checked answer cache and cache-aware prompt compression for RAG on vLLM and Anthropic
type: application
version: 0.3.0
appVersion: 0.3.0
# Native sidecars are on by default from 1.29.
kubeVersion: ">=1.29.0-0"
keywords: [vllm, rag, cache, anthropic]
